"""Guests: people who play before they have an account."""

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import translation

from accounts.models import User


def ensure_user(request: HttpRequest) -> User:
    """The signed-in user, or else a new guest, who is signed in from now on."""
    if request.user.is_authenticated:
        return request.user
    guest = User.objects.create_guest(language=translation.get_language())
    login(request, guest, backend="accounts.backends.NameOrEmailBackend")
    return guest
