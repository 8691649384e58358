"""Users in the admin: finding them, banning them, and setting a password for someone with no e-mail."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.decorators import secure_admin_login
from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import names
from accounts.guests import guests_as_visitors
from accounts.models import User

admin.site.site_header = admin.site.site_title = "Canasta"
admin.site.enable_nav_sidebar = False  # It crowds the lists off a small screen.

# The admin's own doors would be neither throttled nor heard by sockets.
admin.site.login = guests_as_visitors(secure_admin_login(admin.site.login))  # type: ignore[assignment,method-assign]
admin.site.logout = allauth.logout  # type: ignore[method-assign]


class UserForm(UserChangeForm[User]):
    def clean_username(self) -> str:
        name = names.tidy_name(self.cleaned_data["username"])
        if User.objects.named(name) not in (None, self.instance):
            raise forms.ValidationError("Somebody already has that name.")
        return name


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    form = UserForm
    list_display = ["display_name", "email", "is_active", "is_guest", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_guest", "is_staff"]
    search_fields = ["username", "name_key", "email", "=id"]
    ordering = ["-date_joined"]
    actions = ["ban", "lift_ban"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "is_active", "date_joined", "last_login"]}),
        ("Staff", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["email", "date_joined", "last_login"]
        if obj and not obj.has_profile:
            fixed.append("username")
        if not request.user.is_superuser:
            fixed += ["is_staff", "is_superuser", "groups", "user_permissions"]
        return fixed

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """A moderator manages players, and cannot take over or ban other staff."""
        users = super().get_queryset(request).filter(is_deleted=False)
        return users if request.user.is_superuser else users.filter(is_staff=False, is_superuser=False)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Other people's matches point to the row."""
        return False

    @admin.action(description="Ban the selected users", permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        banned = [user for user in users if user != request.user]
        for user in banned:
            user.is_active = False
            user.save(update_fields=["is_active"])
        self.message_user(request, f"Banned: {len(banned)}.")

    @admin.action(description="Lift the ban on the selected users", permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.message_user(request, f"Bans lifted: {users.update(is_active=True)}.")
