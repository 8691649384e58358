"""Whose a name and a password are."""

from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.utils import filter_users_by_email

from accounts.models import User

# Each account that shares an address costs one password check.
MOST_SHARING = 4


class NameOrEmailBackend(AuthenticationBackend):  # type: ignore[misc]
    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        candidates: list[User | None] = [User.objects.named(username)]
        if "@" in username:
            sharing = filter_users_by_email(username, prefer_verified=True)
            candidates = sorted(sharing, key=lambda user: user.pk)[:MOST_SHARING]
        return next((user for user in candidates if self._check_password(user, password)), None)
