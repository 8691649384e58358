"""Signing up and changing settings, as people do it."""

import re

from playwright.sync_api import expect

from accounts.models import User
from tests.conftest import PASSWORD
from tests.support.browser import assert_accessible
from tests.support.matches import start_match
from tests.support.waiting import wait_until


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def fill_passwords(page, password, label="Password"):
    page.get_by_label(label, exact=True).fill(password)
    page.get_by_label("Password again").fill(password)


def printed_link(server, page, kind):
    """With no mail set-up, the link is in the server's output."""
    wait_until(lambda: f"/accounts/{kind}/" in server.log, "the link")
    page.goto(re.findall(rf"{server.url}/accounts/{kind}/\S+", server.log)[-1])


def test_from_signing_up_on_a_phone_to_a_forgotten_password(visit, server, alice):
    page = visit("/accounts/signup/?next=/accounts/email/", phone=True, timezone_id="Africa/Cairo")
    page.get_by_label("Name", exact=True).fill("ALICE ")
    page.get_by_label("E-mail (optional)").fill("leila@example.org")
    fill_passwords(page, PASSWORD)
    press(page, "Sign up")
    expect(page.get_by_text("Somebody already has that name")).to_be_visible()
    assert_accessible(page)

    page.get_by_label("Name", exact=True).fill("ليلى")
    fill_passwords(page, PASSWORD)
    press(page, "Sign up")
    expect(page.get_by_text("Not confirmed yet")).to_be_visible()
    assert_accessible(page)
    assert User.objects.named("ليلى").time_zone == "Africa/Cairo"

    printed_link(server, page, "email/confirm")
    assert_accessible(page)
    press(page, "Confirm")
    expect(page.get_by_text("Your e-mail address is confirmed")).to_be_visible()

    page.goto("/accounts/logout/")
    press(page, "Sign out")
    page.get_by_role("banner").get_by_role("link", name="Sign in").click()
    page.get_by_role("link", name="Forgotten your password?").click()
    page.get_by_label("E-mail address").fill("leila@example.org")
    assert_accessible(page)
    press(page, "Send me a link")
    expect(page.get_by_role("heading", name="Look in your e-mail")).to_be_visible()
    printed_link(server, page, "password/reset")
    fill_passwords(page, "a frozen pile", "New password")
    assert_accessible(page)
    press(page, "Save")
    expect(page.get_by_role("banner")).to_contain_text("ليلى")


def test_a_guest_who_meant_to_sign_out_signs_in_and_keeps_the_game(visit, guest, alice):
    start_match(guest, "normal")
    page = visit("/accounts/logout/", guest)
    assert_accessible(page)
    page.get_by_role("link", name="Sign up and keep them").click()
    page.get_by_role("link", name="Already have an account?").click()
    page.get_by_label("Name or e-mail").fill("Alice")
    page.get_by_label("Password").fill(PASSWORD)
    assert_accessible(page)
    press(page, "Sign in")
    expect(page.get_by_role("banner")).to_contain_text("alice")
    assert alice.seats.count() == 1


def test_tokens_and_preferences(visit, alice):
    page = visit("/accounts/tokens/", alice)
    page.get_by_label("What is the token for?").fill("My bot")
    press(page, "Make a token")
    expect(page.locator(".token")).to_contain_text("canasta_")
    assert_accessible(page)
    press(page, "Revoke")
    expect(page.get_by_text("The token no longer works")).to_be_visible()

    page.get_by_role("link", name="Password", exact=True).click()
    expect(page.get_by_label("Current password")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Preferences").click()
    page.get_by_label("Large cards").check()
    page.get_by_role("combobox", name="Language").select_option("ar")
    press(page, "Save")
    expect(page.locator("html[data-large-cards]")).to_have_attribute("dir", "rtl")
    assert_accessible(page)
