from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import Token, User
from accounts.tokens import MAX_TOKENS, create_token, user_for_token


def token_command(*arguments):
    call_command("token", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue().splitlines()


def test_a_token_is_shown_once_stored_hashed_and_revoked(client, alice, looked_again):
    client.force_login(alice)
    page = client.post(reverse("accounts:tokens"), {"label": "<my bot>"})
    secret = page.context["secret"]
    assert secret in page.text
    assert "no-store" in page["Cache-Control"]
    assert secret not in client.get(reverse("accounts:tokens")).text + str(Token.objects.values().get())
    assert user_for_token(secret) == alice
    client.post(reverse("accounts:revoke_token", args=[Token.objects.get().pk]))
    assert (user_for_token(secret), looked_again) == (None, [alice.pk])


def test_nobody_revokes_anothers_token(client, alice, bob):
    create_token(alice)
    client.force_login(bob)
    for token_id in (Token.objects.get().pk, 10**30):
        assert client.post(reverse("accounts:revoke_token", args=[token_id])).status_code == 404


def test_tokens_are_limited(client, alice):
    for _ in range(MAX_TOKENS):
        create_token(alice)
    client.force_login(alice)
    assert "Revoke one first" in client.post(reverse("accounts:tokens"), {"label": "one more"}).text


def test_using_a_token_again_is_one_read(alice, django_assert_num_queries):
    secret = create_token(alice)
    user_for_token(secret)
    with django_assert_num_queries(1):
        user_for_token(secret)


def test_nonsense_and_a_banned_users_token_are_nobodys(alice):
    secret = create_token(alice)
    User.objects.update(is_active=False)
    assert [user_for_token(text) for text in (secret, "", "\x00\ud800")] == [None] * 3


def test_the_command_prints_a_token_a_line(alice):
    first, second = token_command("ALICE", "bot 1", "--create")
    assert (user_for_token(first), user_for_token(second).username) == (alice, "bot 1")


@pytest.mark.parametrize(
    ("arguments", "says"), [(["nobody"], "Add --create"), (["a/b", "--create"], "cannot be a name")]
)
def test_the_command_makes_all_or_none(alice, arguments, says):
    with pytest.raises(CommandError, match=says):
        token_command("alice", *arguments)
    assert not Token.objects.exists()
