"""Chromium, and pages that notice their own errors."""

import functools
import os
import re

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.support.machine import find_program, missing
from tests.support.server import session_cookie

# A name that Chromium maps to loopback but does not treat as secure, like a machine on a home network.
HOME_NETWORK_NAME = "canasta.test"
TIMEOUT_MS = 30_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# Refusals and lost connections are the site at work. A 5xx answer or a missing static file is caught by its response.
ORDINARY = r"Failed to load resource|WebSocket connection to|Response Status Error Code 4\d\d|^htmx:(send|after)"
REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI} ${event.sourceFile}`))"""
# Playwright would click on a new page before its scripts have run. It waits while nothing can be hit.
WAIT_FOR_SCRIPTS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { pointer-events: none !important }");
    document.adoptedStyleSheets = [sheet];
    addEventListener("load", () => (document.adoptedStyleSheets = []));
}"""


def no_timers_of(milliseconds):
    """A script after which the page's timers of this length never fire."""
    return f"""{{
        const wait = setTimeout;
        window.setTimeout = (work, delay, ...rest) => (delay === {milliseconds} ? 0 : wait(work, delay, ...rest));
        undefined; // Playwright would call a function that the script ended with.
    }}"""


def chromium_path(whole=False):
    """The headless shell is preferred, because the whole browser draws its own toolbars for every new context."""
    names = ["chromium-headless-shell"] * (not whole) + ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(find_program, names)), None) or missing("Chromium", "chromium")


class Chromium:
    """Started on demand. While it runs this thread has an event loop, so it is stopped for tests that do not use it."""

    def __init__(self):
        self.playwright = self.browser = None

    def start(self):
        if not self.browser:
            path = chromium_path()
            os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
            self.playwright = sync_playwright().start()
            self.browser = self.launch(path)
            expect.set_options(timeout=TIMEOUT_MS)
        return self.browser

    def launch(self, path):
        names = f"MAP {HOME_NETWORK_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        arguments = [f"--host-resolver-rules={names}", "--no-proxy-server", "--disable-gpu"]
        return self.playwright.chromium.launch(executable_path=path, args=arguments)

    def stop(self):
        if self.playwright:
            connections.close_all()  # Django keeps separate connections for a thread with an event loop.
            self.playwright.stop()
            self.playwright = self.browser = None
            del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


class Visitors:
    """Calling it opens a page in a browser context of its own, with its own cookies."""

    def __init__(self, browser, server=None):
        self.browser, self.server = browser, server
        self.contexts, self.errors, self.allowed = [], [], [ORDINARY]

    def __call__(self, path=None, user=None, *, server=None, base_url=None, phone=False, touch=False, **options):
        base_url = base_url or (server or self.server).url
        defaults = {"viewport": {"width": 1280, "height": 800}, "has_touch": touch, "locale": "en-GB"}
        defaults["service_workers"] = "block"  # Installing one costs each new context a dozen requests.
        context = self.browser.new_context(base_url=base_url, **defaults | (PHONE if phone else {}) | options)
        self.contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.add_init_script(WAIT_FOR_SCRIPTS)
        context.on("console", self.note_message)
        context.on("response", self.note_response)
        context.on("weberror", lambda event: self.errors.append(f"Uncaught: {event.error.stack or event.error}"))
        if user:
            context.add_cookies(
                [{"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(user), "url": base_url}]
            )
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    def note_message(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def note_response(self, response):
        if response.status >= 500 or (response.status == 404 and "/static/" in response.url):
            self.errors.append(f"{response.status} from {response.url}")

    def allow(self, pattern):
        self.allowed.append(pattern)

    def close(self):
        errors = [error for error in self.errors if not re.search("|".join(self.allowed), error)]
        for context in self.contexts:
            context.close()
        assert not errors, "The browser reported:\n" + "\n".join(errors)


_axe = functools.cache(Axe)


def assert_accessible(page):
    results = _axe().run(page)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
