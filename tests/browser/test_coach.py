"""The hint at a real table, and a review from the score sheet to trying again."""

import pytest
from playwright.sync_api import expect

from games.rules.cards import RANK
from tests.coach.scenes import before_a_big_pile, left_the_pile
from tests.support.browser import assert_accessible
from tests.support.matches import play_until, reload
from tests.support.table_page import TablePage, sit_at


@pytest.mark.parametrize("by", ["the button", "what glows"])
def test_a_hint_names_the_move_and_following_it_makes_that_move(visit, alice, by):
    table = before_a_big_pile(alice, turn_seconds=None)
    seat = sit_at(visit, table, alice, by="touch", phone=True)
    seat.page.get_by_role("button", name="Hint").tap()
    expect(seat.page.locator("#hint")).to_contain_text("The pile brings you 11 more cards")
    expect(seat.page.locator(".held.is-shown")).to_have_count(2)
    assert_accessible(seat.page)
    seat.press("#hint [data-do=follow]" if by == "the button" else "#pile")
    expect(seat.page.locator("#hint")).to_be_empty()
    take = reload(table).game.log[0]
    assert (RANK[take["top"]], len(take["pile"])) == ("4", 11)


def test_after_a_hand_one_press_brings_the_review_and_its_position_is_tried_again(visit, alice):
    table = play_until(left_the_pile(alice), lambda table: table.game.last_hand)
    page = sit_at(visit, table, alice, by="touch", phone=True).page
    with page.expect_navigation():
        page.get_by_role("button", name="Review my play").tap()
    expect(page.get_by_role("heading", name="This cost about").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)

    with page.expect_navigation():
        page.get_by_role("link", name="Why did my partner do that?").tap()
    assert_accessible(page)
    with page.expect_navigation():
        page.get_by_role("link", name="Discard").first.tap()
    expect(page.locator(".coach-why .coach-reason")).not_to_be_empty()
    assert_accessible(page)

    page.goto(f"/match/{table.match.id}/review/")
    with page.expect_navigation():
        page.get_by_role("button", name="Try the position again").first.tap()
    seat = TablePage(page, by="touch").wait_ready()
    page.get_by_role("button", name="Show me").tap()
    expect(page.locator("#pile.is-shown")).to_be_visible()
    page.locator(".guide__text").evaluate("text => text.append('A long reason. '.repeat(40))")
    expect(page.locator("#undo")).to_be_in_viewport(ratio=1)
    seat.press("#guide [data-do=follow]")
    expect(page.locator("#guide")).to_contain_text("That is the coach’s move")
    assert_accessible(page)
