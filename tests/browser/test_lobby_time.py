"""What players see when time runs out, and when one of them leaves."""

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Move, Status
from tests.support.matches import change, reload, start_match
from tests.support.table_page import TablePage


def sit_at(visit, table, *users):
    return [TablePage(visit(f"/match/{table.match.id}/", user)).wait_ready() for user in users]


def last_move_was_a_bots(table, seat):
    return Move.objects.filter(match=table.match, seat=seat).latest("version").by_bot


def test_a_timeout_loses_the_match(visit, alice, bob):
    table = start_match(alice, bob)
    late, other = sit_at(visit, table, alice, bob)
    change(table, deadline=timezone.now())
    expect(late.page.locator("#result")).to_contain_text("You ran out of time.")
    expect(other.page.locator("#result")).to_contain_text("You won the match")
    assert (reload(table).match.ended, reload(table).match.winner) == ("timeout", 1)


def test_after_a_timeout_a_bot_stands_in_until_the_player_returns(visit, alice, bob):
    table = start_match(alice, bob, on_timeout="bot")
    late, other = sit_at(visit, table, alice, bob)
    change(table, deadline=timezone.now())
    other.until("state.mine")
    expect(other.page.locator("#plate-0")).to_contain_text("a bot stands in")
    assert last_move_was_a_bots(table, 0)

    late.page.get_by_role("button", name="Take my seat back").click()
    expect(other.page.locator("#plate-0")).not_to_contain_text("a bot stands in")
    other.play_turn()
    late.play_move()
    assert not last_move_was_a_bots(table, 0)


def test_a_leaver_is_replaced_and_returns_by_my_games(visit, alice, bob):
    table = start_match(alice, "normal", bob, "normal")
    leaver, partner = sit_at(visit, table, alice, bob)
    leaver.press("#menu-button")
    leaver.page.get_by_role("button", name="Let a bot play for me").click()
    expect(partner.page.locator("#plate-0")).to_contain_text("a bot stands in")
    leaver.page.goto("/games/")
    partner.until("state.mine")
    assert last_move_was_a_bots(table, 0)

    expect(leaver.page.get_by_text("A bot is playing for you")).to_be_visible()
    leaver.page.get_by_role("link", name="Back to the table").click()
    leaver.wait_ready().page.get_by_role("button", name="Take my seat back").click()
    expect(partner.page.locator("#plate-0")).not_to_contain_text("a bot stands in")
    partner.play_turn()
    leaver.play_move()
    assert not last_move_was_a_bots(table, 0)
    assert reload(table).match.status == Status.PLAYING
