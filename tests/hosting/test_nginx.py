"""deploy/nginx.conf, as it is shipped, in front of a real server."""

import re
import socket
import ssl
import subprocess
from contextlib import ExitStack

import httpx
import pytest
from websockets.sync.client import connect

from games.models import Presence
from tests.conftest import PASSWORD
from tests.support.machine import ROOT, free_port, program
from tests.support.matches import start_match
from tests.support.server import session_cookie, two_free_ports
from tests.support.services import Service
from tests.support.waiting import PATIENCE


class Nginx(Service):
    def __init__(self, upstream_port, worker_ports=()):
        super().__init__()
        self.upstream_port, self.plain_port = upstream_port, free_port()
        self.worker_ports = worker_ports or [upstream_port]
        self.url = f"https://localhost:{self.port}"

    def command(self):
        nginx = program("nginx", "nginx-light")
        self.make_folder()
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        files = "-keyout privkey.pem -out fullchain.pem"
        subprocess.run([program("openssl"), *f"{request} {files}".split()], cwd=self.folder, capture_output=True)
        site = (ROOT / "deploy/nginx.conf").read_text()
        for shipped, ours in {
            "/etc/letsencrypt/live/canasta.example.org": str(self.folder),
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "consistent;\n    server 127.0.0.1:8000;": "consistent;"
            + "".join(f"server 127.0.0.1:{port};" for port in self.worker_ports),
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream_port}",
        }.items():
            site = site.replace(shipped, ours)
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch}\n{site} }}")
        return [nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def trusting(nginx):
    """With TLS 1.3, the client reads a ticket in one thread as it writes in another, and can lose its request."""
    trust = ssl.create_default_context(cafile=nginx.folder / "fullchain.pem")
    trust.maximum_version = ssl.TLSVersion.TLSv1_2
    return trust


@pytest.mark.once
def test_pages_forms_and_sockets_work_through_tls_and_limits_see_the_real_client(serve, redis, alice):
    with Nginx(port := free_port()) as nginx:
        public = {"CANASTA_URL": nginx.url, "CANASTA_TRUSTED_PROXIES": "127.0.0.1", "CANASTA_RATE_LIMITS": "on"}
        server = serve(public | {"REDIS_URL": redis.url}, port=port)
        trust = trusting(nginx)
        transport = httpx.HTTPTransport(verify=trust, local_address="127.0.0.7")
        client = httpx.Client(base_url=nginx.url, transport=transport, timeout=PATIENCE, trust_env=False)

        page = client.get("/accounts/login/")
        assert "max-age=" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        form = {"login": "alice", "password": PASSWORD, "csrfmiddlewaretoken": token}
        assert client.post("/accounts/login/", data=form, headers={"Origin": nginx.url}).status_code == 302

        assert client.get(f"http://127.0.0.1:{nginx.plain_port}/").headers["Location"].startswith("https://")
        assert server.http().get("/").headers["Location"] == f"{nginx.url}/"
        assert server.http().get("/healthz", headers={"Host": "elsewhere.example"}).status_code == 400

        table = start_match(alice, "normal")
        headers = {"Cookie": f"sessionid={client.cookies['sessionid']}", "X-Forwarded-For": "192.0.2.1"}
        line = socket.create_connection(("127.0.0.1", nginx.port), source_address=("127.0.0.7", 0))
        address = f"wss://localhost:{nginx.port}/match/{table.match.id}/socket"
        with connect(address, sock=line, ssl=trust, origin=nginx.url, additional_headers=headers) as page:
            assert 'id="state"' in page.recv(PATIENCE)
            (counts,) = redis.client().keys("canasta:socket-counts:*")
            assert set(redis.client().hkeys(counts)) == {b"127.0.0.7", f"user {alice.pk}".encode()}


@pytest.mark.once
def test_each_tables_sockets_go_to_one_worker_and_the_tables_to_both(serve, redis, four):
    port, own_ports = free_port(), two_free_ports()
    with Nginx(port, own_ports) as nginx, ExitStack() as pages:
        serve({"REDIS_URL": redis.url}, port=port, workers=2, arguments=["--worker-ports", str(own_ports[0])])
        trust = trusting(nginx)
        cookies = [{"Cookie": f"sessionid={session_cookie(user)}"} for user in four[:2]]
        patiently = {"proxy": None, "open_timeout": 2 * PATIENCE}  # One worker may still be starting.
        for _ in range(20):
            address = f"wss://localhost:{nginx.port}/match/{start_match(*four).match.id}/socket"
            for cookie in cookies:
                page = connect(address, ssl=trust, origin=nginx.url, additional_headers=cookie, **patiently)
                pages.enter_context(page).recv(PATIENCE)
        placed = set(Presence.objects.values_list("match", "worker"))
    assert len(placed) == 20
    assert len({worker for _, worker in placed}) == 2
