"""The hint at a real table, and the review beside a real replay."""

from playwright.sync_api import expect

from tests.bots.playing import BIG_PILE, LONG_STOCK
from tests.support.browser import assert_accessible
from tests.support.matches import play, start_match
from tests.support.positions import KINGS, start
from tests.support.table_page import sit_at


def before_a_big_pile(user):
    layout = start(holds="9S 8C 4C 4D 5C", ours=KINGS, pile=BIG_PILE, stock=LONG_STOCK)
    return start_match(user, "normal", "normal", "normal", turn_seconds=None, **layout)


def test_a_hint_names_the_move_lights_its_cards_and_goes_with_the_next_move(visit, alice):
    table = before_a_big_pile(alice)
    seat = sit_at(visit, table, alice, by="touch", phone=True)
    seat.page.get_by_role("button", name="Hint").tap()
    expect(seat.page.locator("#hint")).to_contain_text("The pile brings you 11 more cards")
    expect(seat.page.locator(".held.is-shown")).to_have_count(2)
    assert_accessible(seat.page)
    seat.play_turn()
    expect(seat.page.locator("#hint")).to_be_empty()


def test_a_review_arrives_by_itself_and_its_marks_move_the_replay(visit, alice):
    table = before_a_big_pile(alice)
    play(table, alice, {"type": "draw"})
    play(table, alice, {"type": "resign"})
    page = visit(f"/match/{table.match.id}/replay/?hand=1&move=2", alice)
    page.get_by_role("button", name="Review my play").click()
    mark = page.get_by_role("link", name="Hand 1, move 0")
    mark.click()
    expect(mark).to_have_attribute("aria-current", "step")
    expect(page.locator(".coach-marks")).to_contain_text("The pile brings you 11 more cards")
    assert_accessible(page)
