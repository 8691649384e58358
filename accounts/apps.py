"""The accounts app."""

from django.apps import AppConfig
from django.core import checks

from accounts.mail import check_links


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "People"  # allauth has a section called Accounts in the admin.

    def ready(self) -> None:
        checks.register(check_links)
