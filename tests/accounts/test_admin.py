"""Bans, and what is left of a deleted account."""

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import reverse

from accounts.models import User
from accounts.tokens import create_token, user_for_token
from tests.support.matches import start_match


@pytest.fixture
def moderator(client, eve):
    User.objects.filter(pk=eve.pk).update(is_staff=True)
    eve.user_permissions.add(Permission.objects.get(codename="change_user"))
    client.force_login(eve)
    return client


def test_a_ban_ends_sessions_and_sockets_until_it_is_lifted(moderator, alice, looked_again):
    (hers := Client()).force_login(alice)
    users = reverse("admin:accounts_user_changelist")
    assert "alice" in moderator.get(users, {"q": "ALI"}).text
    moderator.post(users, {"action": "ban", "_selected_action": alice.pk})
    assert (get_user(hers).is_anonymous, looked_again) == (True, [alice.pk])
    moderator.post(users, {"action": "lift_ban", "_selected_action": alice.pk})
    assert User.objects.named("alice").is_active


def test_a_moderator_renames_players_but_makes_no_twin_and_no_staff(moderator, alice, bob):
    page = reverse("admin:accounts_user_change", args=[alice.pk])
    assert "already has that name" in moderator.post(page, {"username": "BOB", "is_active": "on"}).text
    moderator.post(page, {"username": "Alicia", "is_active": "on", "is_superuser": "on"})
    assert not User.objects.named("alicia").is_superuser


def test_a_moderator_cannot_set_the_operators_password(moderator):
    operator = User.objects.create_superuser("root")
    assert moderator.get(reverse("admin:auth_user_password_change", args=[operator.pk])).status_code == 404


def test_the_admin_uses_the_sites_own_doors(moderator, eve, looked_again):
    assert Client().get("/admin/login/").url.startswith(reverse("account_login"))
    moderator.post(reverse("admin:logout"))
    assert looked_again == [eve.pk]


def test_anonymising_forgets_the_person_and_keeps_the_seat(alice, bob, looked_again):
    start_match(alice, bob)
    secret = create_token(alice)
    alice.anonymise()
    left = User.objects.get(pk=alice.pk)
    assert "alice" not in str(User.objects.values().get(pk=alice.pk))
    assert (left.display_name, left.confirmed_email, left.has_usable_password()) == ("Former player", "", False)
    assert (left.seats.count(), left.notices.count(), user_for_token(secret)) == (1, 0, None)
    assert looked_again == [alice.pk]
    assert User.objects.create_user("alice").pk != alice.pk
