import pytest

from tests.notices.push_service import PushService
from tests.support.mail import MailServer, confirm_address
from tests.support.matches import start_match


@pytest.fixture
def smtp(settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.MAIL_LINK_BASE = "https://cards.example"
        yield server


@pytest.fixture
def push(settings):
    with PushService() as service:
        settings.PUSH_SERVICES = [service.origin]
        yield service
        service.shutdown()


@pytest.fixture
def table(alice, bob):
    """A match by correspondence, with both away and Alice to move."""
    confirm_address(alice, bob)
    return start_match(alice, bob, turn_seconds=3 * 86400, hand_limit=1)
