import logging

import pytest

from canasta_site.logs import DiscreetFormatter
from tests.support.waiting import wait_until


def logged(message, name="games.play", error=None):
    details = (type(error), error, error.__traceback__) if error else None
    return DiscreetFormatter().format(logging.LogRecord(name, logging.ERROR, __file__, 1, message, (), details))


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("cannot meld ['KS', 'KH', 'JK']", "KH"),
        ("no 7D in hand", "7D"),
        ("secret " + "5e" * 32, "5e5e"),
        ("Bearer q7Zp-Vw_0aLkJhGfDsAqWeRtYuIoP", "Vw_0aLk"),
        ("redis://:hunter2@127.0.0.1:6379/0 is away", "hunter2"),
        ("null value\nDETAIL:  Failing row contains (1, alice@example.org)", "alice"),
    ],
)
def test_neither_a_message_nor_an_exception_shows_cards_or_secrets(text, secret):
    assert secret not in logged(text)
    assert secret not in logged("Failed", error=ValueError(text))


def test_a_traceback_stays_useful():
    try:
        {}["missing"]
    except KeyError as error:
        text = logged("Background work failed", error=error)
    assert f'File "{__file__}"' in text
    assert "in test_a_traceback_stays_useful" in text
    assert "KeyError: 'missing'" in text


def test_daphne_names_a_route_and_not_a_path():
    message = "connection <WebRequest method=GET uri=/match/abc/?code=sesame clientproto=HTTP/1.1> took too long"
    text = logged(message, name="daphne.server")
    assert "uri=/match/<" in text
    assert "sesame" not in text


@pytest.mark.once
def test_a_real_log_has_routes_and_no_codes(serve):
    server = serve({"CANASTA_ACCESS_LOG": "on"})
    client = server.http()
    client.get("/accounts/password/reset/1-sesame/")
    client.post("/accounts/password/reset/1-sesame/", headers={"X-CSRFToken": ""})
    client.get("/no such/sesame%0Aforged?code=sesame")
    wait_until(lambda: "GET /… 404" in server.log)
    assert "GET /accounts/" in server.log
    assert "Forbidden (CSRF" in server.log
    assert "sesame" not in server.log
