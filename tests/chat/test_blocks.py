import pytest

from accounts.signals import guest_signed_in
from games.chat import blocks, talk
from games.play import seating
from games.play.errors import Unwelcome


def test_blocking_and_unblocking_from_the_pages(browser_of, alice, bob):
    client = browser_of(alice)
    for _twice in range(2):
        page = client.post(f"/blocked/{bob.pk}/", {"block": "on"}, follow=True)
    assert "<bdi>bob</bdi>" in page.text
    assert (blocks.has_blocked(alice, bob), blocks.has_blocked(bob, alice)) == (True, False)
    assert "You have blocked nobody." in client.post(f"/blocked/{bob.pk}/", {"block": "off"}, follow=True).text


def test_only_another_real_person_can_be_blocked(browser_of, alice):
    client = browser_of(alice)
    assert {client.post(f"/blocked/{pk}/", {"block": "on"}).status_code for pk in (alice.pk, 0, 10**30)} == {404}


def test_a_blocked_person_is_not_heard(table, chat, browser_of, alice, bob):
    talk.say(table.match.id, bob, text="noise")
    browser_of(alice).post(f"{chat}people/{bob.pk}/", {"block": "on"})
    assert not talk.heard_by(alice, table.match.id)


@pytest.mark.parametrize("blocker", ["alice", "bob"])
def test_a_blocked_person_cannot_join_a_table_of_the_blockers(blocker, request, alice, bob, eve):
    match_id = seating.open_table(alice, ["me", "open", "open", "open"]).match.id
    seating.sit(match_id, bob, 1)
    blocks.set_blocked(request.getfixturevalue(blocker), eve, True)
    with pytest.raises(Unwelcome):
        seating.sit(match_id, eve, 2)


def test_a_newcomers_block_does_not_unseat_the_host(alice, bob):
    match_id = seating.open_table(alice, ["me", "open", "open", "open"]).match.id
    blocks.set_blocked(bob, alice, True)
    seating.sit(match_id, bob, 1)
    assert seating.sit(match_id, alice, 2).seat_of(alice).number == 2


def test_blocks_follow_a_guest_who_signs_in(guest, alice, bob, eve):
    for user, other in ((alice, guest), (guest, bob), (guest, eve)):
        blocks.set_blocked(user, other, True)
    guest_signed_in.send(None, guest=guest, user=eve)
    assert (list(blocks.blockers_of(eve).exclude(user=guest)), list(blocks.blocked_by(eve))) == ([alice.pk], [bob.pk])
