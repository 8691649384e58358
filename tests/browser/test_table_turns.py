"""The gestures of a turn, each from a set position."""

import pytest
from playwright.sync_api import expect

from games.models import Move
from tests.support.browser import assert_accessible
from tests.support.matches import play, reload
from tests.support.table_page import held, our_meld, sit_at
from tests.support.table_scenes import scene

DRAW = {"type": "draw"}
KINGS = "KS KS KH KH KD KD KC"


def test_cards_wait_unseen_and_a_discard_lays_them_in_one_request(visit, four):
    table = scene(*four, holds="KS KH KD 2C 4C 5C 9D")
    me = sit_at(visit, table, four[0])
    page = me.page
    me.page.mouse.dblclick(*me.point("#stock"))
    me.until('state.phase === "play"')
    expect(page.locator(".held--new")).to_have_attribute("data-held", "7S")

    for card in ("KS", "KH", "KD"):
        me.pick(card)
    expect(page.locator("#ours")).to_contain_class("is-lit")
    me.drag(held("KD"), "#place")
    expect(page.locator("#tally")).to_have_text("30 of 50")
    me.lay()
    expect(page.locator("#reply")).to_have_text("You need 50 points to open. These cards make 30.")
    assert_accessible(page)

    me.put_down({"9": ["9D"]})
    me.press("#undo")
    me.put_down({"K": ["2C"]})
    assert sorted(me.waiting) == ["2C", "KD", "KH", "KS"]
    assert reload(table).view(1)["melds"] == [{}, {}]
    me.make({"type": "discard", "card": "4C"})
    assert (me.hand, me.waiting) == (["5C", "7S", "9D"], [])
    assert Move.objects.filter(request_id__isnull=False).count() == 2
    assert Move.objects.count() == 3


def test_a_push_drops_no_drag_selection_or_waiting_card(visit, four):
    table = scene(*four, holds="KS KS KD 9C 4C 5C", ours="9S 9H 9D")
    me = sit_at(visit, table, four[0], by="touch", touch=True)
    me.put_down({"K": ["KS"]})
    me.pick("KS")
    me.lift(held("9C"))
    expect(me.page.locator('.flying [data-card="9C"]')).to_be_visible()  # Its code is what gives a card its colour.
    play(table, four[0], DRAW)  # As from a second tab, so the hand itself is redrawn.
    me.until('state.phase === "play"')
    me.drop(our_meld("9"))
    assert me.waiting == ["9C", "KS"]
    assert me.cards('.held[aria-pressed="true"]') == ["KS"]


def test_the_stock_is_dragged_to_the_hand_and_a_waiting_card_back_to_it(visit, four):
    me = sit_at(visit, scene(*four, holds="KS 4C 5C"), four[0])
    me.drag("#stock", ".hand-box")
    me.until('state.phase === "play"')
    me.put_down({"K": ["KS"]})
    assert me.hand == ["4C", "5C", "7S"]
    me.drag(".waiting", ".hand-box")
    assert (me.hand, me.waiting) == (["4C", "5C", "7S", "KS"], [])
    expect(me.page.locator("#ours .meld")).to_have_count(0)


def test_a_shaky_tap_is_no_drag(visit, four):
    me = sit_at(visit, scene(*four, holds="KS 4C 5C"), four[0], by="touch", phone=True)
    x, y = me.point(held("KS"))
    me.touch("touchStart", (x, y))
    me.touch("touchMove", (x + 6, y - 16))
    me.touch("touchEnd")
    assert me.cards('.held[aria-pressed="true"]') == ["KS"]
    expect(me.page.locator(".flying")).to_have_count(0)


@pytest.mark.parametrize(("slip", "waiting"), [(0, ["KD"]), (18, ["KD"]), (40, ["KD", "KS"])])
def test_a_finger_that_slips_a_little_on_a_button_presses_it_once(visit, four, slip, waiting):
    me = sit_at(visit, scene(*four, holds="KS KD 4C 5C"), four[0], by="touch", phone=True)
    for card in ("KD", "KS"):
        me.put_down({"K": [card]})
    x, y = me.point("#undo")
    me.touch("touchStart", (x, y))
    me.touch("touchMove", (x + slip, y))
    me.touch("touchEnd")
    me.pick("4C")
    assert me.waiting == waiting


def test_a_push_keeps_the_cards_of_a_meld_and_adds_the_new_one(visit, four):
    table = scene(*four, holds="9C 4C 5C", ours="9S 9H 9D")
    me = sit_at(visit, table, four[0])
    first = me.page.query_selector("#ours .meld .card")
    play(table, four[0], DRAW)
    play(table, four[0], {"type": "meld", "melds": {"9": ["9C"]}})
    expect(me.page.locator("#ours .meld__count")).to_have_text("×4")
    assert sorted(me.cards("#ours .meld")) == ["9C", "9D", "9H", "9S"]
    assert first.evaluate("card => card.isConnected")


def test_a_click_takes_the_pile_or_says_why_not(visit, four):
    me = sit_at(visit, scene(*four, holds="KS 4C 5C", ours="9S 9H 9D", pile="2C KD"), four[0])
    me.press("#pile")
    expect(me.page.locator("#reply")).to_have_text("The pile is frozen. You need two natural kings.")
    me.press("#look")
    expect(me.page.locator("#pile-cards [data-card]")).to_have_count(2)

    me.open(scene(*four, holds="KS KH 4C", ours="9S 9H 9D", pile="2C 8D KD", rules="classic"))
    me.press("#pile")
    me.until('state.phase === "play"')
    assert me.cards(".held--new") == ["8D", "2C"]


def test_the_top_card_waits_for_an_opening_and_may_be_taken_alone(visit, four):
    table = scene(*four, holds="KS KH 2C 4C 5C", pile="8D KD")
    me = sit_at(visit, table, four[0])
    me.press("#pile")
    assert me.waiting == ["KD", "KH", "KS"]
    me.put_down({"K": ["2C"]})
    expect(me.page.locator("#tally")).to_have_text("50 of 50")
    me.press("#take-top")
    me.until('state.phase === "play"')
    assert (me.hand, me.waiting, me.cards("#pile")) == (["4C", "5C"], [], ["8D"])


def test_wasting_a_wild_card_asks_once(visit, four):
    table = scene(*four, holds="JK 2C 4C 5C", ours=KINGS)
    me = sit_at(visit, table, four[0])
    me.make(DRAW)
    me.drag(held("JK"), our_meld("K"))
    me.lay()
    me.page.get_by_role("button", name="Keep it").click()
    assert me.waiting == []
    me.drag(held("2C"), "#pile")
    expect(me.page.locator("#reply")).to_contain_text("Discard a wild card? It freezes the pile.")
    assert_accessible(me.page)
    me.page.get_by_role("button", name="Discard it").click()
    me.until("!state.mine")
    expect(me.page.locator("#pile")).to_contain_text("frozen")


def test_a_frozen_pile_is_not_said_to_freeze_again(visit, four):
    me = sit_at(visit, scene(*four, holds="2C 4C 5C", ours=KINGS, pile="JK 8C"), four[0])
    me.make(DRAW)
    me.drag(held("2C"), "#pile")
    expect(me.page.locator("#reply p")).to_have_text("Discard a wild card?")


def test_going_out_asks_the_partner_and_keeps_the_cards_waiting(visit, four):
    table = scene(*four, holds="KC 9C", ours=f"{KINGS}, 9S 9H 9D")
    me, partner = sit_at(visit, table, four[0]), sit_at(visit, table, four[2], by="keyboard")
    me.make(DRAW)
    expect(me.page.locator("#go-out")).to_contain_class("is-lit")
    me.put_down({"K": ["KC"], "9": ["9C"]})
    me.discard("7S")
    me.page.get_by_role("button", name="Ask my partner").click()
    expect(partner.page.locator("#notice")).to_contain_text("May I go out?")
    expect(partner.page).to_have_title("● Your turn · Standard · Canasta")
    assert_accessible(partner.page)
    assert (me.waiting, me.hand) == (["9C", "KC"], ["7S"])

    partner.make({"type": "answer", "yes": True})
    me.page.get_by_role("button", name="Lay everything down").click()
    expect(me.page.locator("#sheet")).to_contain_text("You went out")
    me.say_ready()
    expect(partner.page.locator("#sheet")).to_contain_text(f"{four[0].username} went out")
    assert_accessible(partner.page)


def test_the_moves_of_others_travel_and_are_told(visit, four):
    table = scene(*four, holds="KS 4C", turn=3)
    me = sit_at(visit, table, four[0], reduced_motion="no-preference")
    me.page.evaluate("new MutationObserver(() => (window.flown = true)).observe(air, { childList: true })")
    play(table, four[3], DRAW)
    play(table, four[3], {"type": "discard", "card": "JC"})
    line = f"{four[3].username} discarded the jack of clubs."
    expect(me.page.locator("#said")).to_have_text(line)
    expect(me.page.locator("#voice")).to_contain_text(line)
    assert me.page.evaluate("window.flown")
    me.page.reload()
    me.wait_ready().press(".seats > .cover")
    expect(me.page.locator("#recap")).to_have_text(line)
