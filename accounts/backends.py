"""Whose a name and a password are."""

from functools import cache

from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.utils import filter_users_by_email

from accounts.models import User
from canasta_site.foundation.prepared import Given, Prepared

# Each account that shares an address costs one password check.
MOST_SHARING = 4


def sharing_address(address: str) -> list[User]:
    return sorted(filter_users_by_email(address, prefer_verified=True), key=lambda user: user.pk)[:MOST_SHARING]


@cache
def _user() -> Prepared[User]:
    return Prepared(User.objects.filter(pk=Given("id")))


class NameOrEmailBackend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user().objects(id=user_id)), None)

    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        candidates = sharing_address(username) if "@" in username else [User.objects.named(username)]
        return next((user for user in candidates if self._check_password(user, password)), None)
