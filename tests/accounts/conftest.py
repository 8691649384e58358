import pytest

from accounts.signals import access_changed


@pytest.fixture
def looked_again(db, monkeypatch):
    """The ids of the users whose sockets were told to look again."""
    heard = []

    def listen(user_id, **rest):
        heard.append(user_id)

    monkeypatch.setattr("accounts.signals.transaction.on_commit", lambda work, **options: work())
    access_changed.connect(listen)
    yield heard
    access_changed.disconnect(listen)


@pytest.fixture
def throttled(settings):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = True, settings.SIGN_IN_LIMITS
