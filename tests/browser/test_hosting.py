"""The site as an operator gets it: installed from a wheel, and reached over plain HTTP on a home network."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests.support.browser import HOME_NETWORK_NAME
from tests.support.machine import ROOT
from tests.support.server import environment, sharing_the_test_database, site_of_its_own
from tests.support.table_page import TablePage
from tests.support.table_scenes import short_hand


def run(*command):
    result = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True, cwd=ROOT)
    assert result.returncode == 0, result.stdout + result.stderr


def install_the_wheel(folder):
    """Into an environment with nothing else in it, so that a dependency that is not declared is missed."""
    run("hatchling", "build", "--target", "wheel", "--directory", folder)
    run("venv", "--without-pip", folder / "env")
    (wheel,) = folder.glob("*.whl")
    run("pip", "--python", folder / "env", "install", "--no-compile", "--constraint", "requirements.lock", wheel)
    return folder / "env/bin/canasta"


@pytest.mark.timeout(600)
def test_the_wheel_serves_a_hand_on_a_home_network_from_any_folder(serve, visit_own, tmp_path):
    canasta = install_the_wheel(tmp_path)
    (home := tmp_path / "home").mkdir()
    unset = dict.fromkeys(["XDG_DATA_HOME", "DJANGO_SETTINGS_MODULE", "CANASTA_RATE_LIMITS", "PYTHONPATH"], "")
    env = site_of_its_own("") | unset | {"HOME": home}
    subprocess.run([canasta, "migrate", "--verbosity=0"], env=environment(env), cwd=home, check=True)
    assert list(home.rglob("canasta/canasta.sqlite3"))
    # The test's player finds its moves in the test's database.
    env["DATABASE_URL"] = sharing_the_test_database()["DATABASE_URL"]
    server = serve(env, command=[canasta], arguments=["--host", "0.0.0.0"], cwd=home)

    address = f"http://{HOME_NETWORK_NAME}:{server.port}"
    page = visit_own("/", base_url=address, reduced_motion="reduce")
    assert (
        page.evaluate("[isSecureContext, crypto.subtle, crypto.randomUUID, navigator.wakeLock].some(Boolean)") is False
    )
    page.get_by_role("button", name="Play now").first.click()
    TablePage(page).wait_ready().open(short_hand(User.objects.get(), "normal", "expert", "easy")).play_hand()
    expect(page.locator("#sheet")).to_be_visible()

    arabic = server.http().get("/", headers={"Accept-Language": "ar"}).text
    assert 'dir="rtl"' in arabic
    assert "Play now" not in arabic
    assert "immutable" in server.http().get(page.get_attribute("link[rel=stylesheet]", "href")).headers["Cache-Control"]
    assert server.stop() == 0
    assert "Traceback" not in server.log
