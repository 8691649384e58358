"""Making, recognising and revoking API tokens."""

import hashlib
import secrets
from datetime import timedelta

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Token, User
from accounts.signals import announce_access_changed

PREFIX = "canasta_"
MAX_TOKENS = 20
# "Last used" is only this exact, so that a call to the API is not also a write.
USE_PRECISION = timedelta(hours=1)


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is the token for?"), max_length=60)

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean(self) -> None:
        if self.user.tokens.count() >= MAX_TOKENS:
            too_many = _("The limit on tokens is %(limit)d. Revoke one first.")
            raise forms.ValidationError(too_many, params={"limit": MAX_TOKENS})


def create_token(user: User, label: str = "canasta token") -> str:
    """Return the token itself, which can never be read again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(user=user, label=label, digest=_digest(secret))
    return secret


def user_for_token(secret: str) -> User | None:
    token = Token.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
    if token is None:
        return None
    now = timezone.now()
    if token.used_at is None or now - token.used_at > USE_PRECISION:
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token.user


def revoke_token(token: Token) -> None:
    token.delete()
    announce_access_changed(token.user_id)


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a quick hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
