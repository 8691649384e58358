"""Double taps, changes of mind and a slow line never make a move that the player did not mean."""

from functools import partial

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Move, Pause
from tests.support.browser import no_timers_of
from tests.support.matches import change, play, reload
from tests.support.table_page import TablePage, held, our_meld, sit_at
from tests.support.table_scenes import scene

DRAW = {"type": "draw"}
NINES = "9S 9H 9D"
KEEP_THE_SHIELD_UP = no_timers_of(600)


def sit_by_touch(visit, four, screen, **cards):
    table = scene(*four, **cards)
    return table, sit_at(visit, table, four[0], by="touch", **screen)


@pytest.fixture
def on_a_phone(visit, four):
    return partial(sit_by_touch, visit, four, {"phone": True})


@pytest.fixture
def on_a_tablet(visit, four):
    """Here the cards that wait on a canasta can be dragged. A phone only counts them."""
    return partial(sit_by_touch, visit, four, {"touch": True})


def tap_twice(me, selector):
    """The table has answered the first tap before the second comes. However long that takes, it is a double tap."""
    point = me.point(selector)
    me.page.evaluate(KEEP_THE_SHIELD_UP)
    for _ in range(2):
        me.page.touchscreen.tap(*point)
        me.until()


def made():
    return [move["type"] for move in Move.objects.order_by("version").values_list("body", flat=True)]


def test_a_tap_that_closes_a_panel_plays_nothing_beneath_it(on_a_phone):
    _, me = on_a_phone(holds="9C 4C 5C", ours=NINES, pile="8C 9S")
    go_out = me.point("#go-out")
    me.press("#look")
    expect(me.page.locator("#pile-cards [data-card]")).to_have_count(2)
    me.page.touchscreen.tap(*go_out)
    expect(me.page.locator("dialog[open]")).to_have_count(0)
    me.until()
    expect(me.page.locator("#reply")).to_be_empty()


def test_a_double_tap_on_the_pile_takes_it_and_no_more(on_a_phone):
    _, me = on_a_phone(holds="KH KS 5C 6D", ours=NINES, pile="8C KD", rules="classic")
    tap_twice(me, "#pile")
    assert made() == ["take"]
    expect(me.page.locator("#reply")).to_be_empty()


def test_a_doubled_key_acts_once(visit, four):
    me = sit_at(visit, scene(*four, holds="KS 2C 4C 5C", ours=NINES, pile="8C KD"), four[0], by="keyboard")
    me.page.evaluate(KEEP_THE_SHIELD_UP)
    for key, waiting in (("t", ["2C", "KD", "KS"]), ("d", [])):
        for _ in range(2):
            me.page.keyboard.press(key)
            me.until()
        assert sorted(me.waiting) == waiting
    assert made() == ["draw"]
    expect(me.page.locator("#reply")).to_be_empty()


def test_a_double_tap_on_resign_presses_nothing_on_the_score_sheet(on_a_phone):
    _, me = on_a_phone(holds="4C 5C")
    me.press("#menu-button")
    me.press("#resign")
    point = me.point("#resign-now")
    me.page.evaluate(KEEP_THE_SHIELD_UP)
    me.page.touchscreen.tap(*point)
    expect(me.page.locator("#sheet")).to_be_visible()
    assert me.page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", point) == "shield"


def test_a_thumb_that_rests_on_our_table_puts_no_card_there(on_a_tablet):
    _, me = on_a_tablet(holds="9C 4C 5C", ours=NINES)
    me.pick("9C")
    (x, y), began = me.point(our_meld("9")), timezone.now().timestamp()
    fingers = me.page.context.new_cdp_session(me.page)
    for kind, points, at in (("touchStart", [{"x": x, "y": y}], began), ("touchEnd", [], began + 3)):
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
    assert me.waiting == []


def test_a_tap_on_a_card_takes_the_focus_from_the_chat(on_a_tablet):
    _, me = on_a_tablet(holds="9C 4C 5C")
    me.press("#chat-button")
    me.page.locator("#chat-text").focus()
    me.pick("9C")
    expect(me.page.locator("#chat-text")).not_to_be_focused()


def test_a_double_tap_on_a_meld_leaves_the_card_there(on_a_phone):
    _, me = on_a_phone(holds="9C 4C 5C", ours=NINES)
    me.pick("9C")
    tap_twice(me, our_meld("9"))
    assert me.waiting == ["9C"]


def test_a_double_tap_on_resume_does_not_cancel_it(on_a_phone):
    table, me = on_a_phone(holds="4C 5C")
    change(table, pause=Pause.ASKED, paused_at=timezone.now())
    tap_twice(me, "#resume")
    assert reload(table).match.proposal == "resume"


def test_all_the_picked_cards_come_with_the_top_card(on_a_phone):
    _, me = on_a_phone(holds="KH KS KS 5C 6D", ours=NINES, pile="8C KD")
    for card in ("KH", "KS", "KS"):
        me.pick(card)
    me.drag("#pile", "#place")
    assert (sorted(me.waiting), made()) == (["KD", "KH", "KS", "KS"], [])


def test_a_picked_card_and_then_the_pile_is_a_discard_that_has_to_wait_for_the_draw(on_a_phone):
    _, me = on_a_phone(holds="KH KS 5C 6D", ours=NINES, pile="8C KD", rules="classic")
    for card in ("KH", "5C"):
        me.pick(card)
        me.press("#pile")
        expect(me.page.locator("#reply")).to_contain_text("Draw first")
        assert (me.waiting, made()) == ([], [])
        me.press("#undo")


@pytest.mark.parametrize(("key", "left"), [("t", []), ("o", ["8C"])])
def test_where_two_takes_differ_both_are_offered_and_a_key_finishes_either(visit, four, key, left):
    me = sit_at(visit, scene(*four, holds="KH KS 5C 6D", ours=NINES, pile="8C KD"), four[0], by="keyboard")
    me.page.keyboard.press("t")
    expect(me.page.locator(".laying button:visible")).to_have_text(["Take the pile", "Top card only"])
    me.page.keyboard.press("h")  # Any other key ends the guard against a doubled one.
    me.page.keyboard.press(key)
    me.until('state.phase === "play"')
    assert me.cards("#pile") == left


def test_cards_that_the_page_suggested_go_back_on_a_draw(on_a_phone):
    _, me = on_a_phone(holds="KS KH 4C 5C", ours="KC KC KD", pile="2C 8C KD")
    me.drag("#pile", "#place")
    assert me.waiting == ["KD", "KH", "KS"]
    me.make(DRAW)
    assert me.waiting == []


def test_a_suggested_card_that_waits_elsewhere_stays_there(on_a_phone):
    _, me = on_a_phone(holds="KS 2C 4C AS", ours=NINES, pile="8C 7D KD")
    me.drag(held("2C"), our_meld("9"))
    me.press("#pile")
    assert (me.cards(f"{our_meld('K')} .waiting"), me.hand) == (["KD", "KS"], ["4C", "AS"])


def test_a_wild_card_goes_back_with_the_suggested_cards_that_it_joined(on_a_phone):
    _, me = on_a_phone(holds="KS KH JK 4C 5C 6D 7D", pile="8C KD")
    me.press("#pile")
    me.drag(held("JK"), our_meld("K"))
    assert sorted(me.waiting) == ["JK", "KD", "KH", "KS"]
    me.make(DRAW)
    assert me.waiting == []


@pytest.fixture
def a_two_on_a_new_canasta(on_a_tablet, four):
    """A two waits on six tens, the partner lays the seventh, and the player draws."""

    def sit(ours="", **cards):
        table, me = on_a_tablet(ours=f"TS TS TH TD TD TC{ours}", stock="7S QD 4D 5H 6D", turn=2, **cards)
        me.drag(held("2C"), our_meld("T"))
        play(table, four[2], DRAW)
        play(table, four[2], {"type": "meld", "melds": {"T": ["TH"]}}, {"type": "discard", "card": "6H"})
        play(table, four[3], DRAW)
        play(table, four[3], {"type": "discard", "card": "3C"})
        me.until("state.mine")
        me.make(DRAW)
        return table, me

    return sit


def test_laying_everything_down_asks_before_it_spoils_a_canasta(on_a_phone):
    table, me = on_a_phone(holds="KC 2C", ours="KS KS KH KH KD KD KC", stock="5H 4D", rules="classic")
    me.make(DRAW)
    me.press("#go-out")
    me.press('#question [data-answer="now"]')
    expect(me.page.locator("#reply")).to_contain_text("turns this natural canasta into a mixed one")
    assert made() == ["draw"]
    me.press("#insist")
    me.until("state.sheet")
    assert reload(table).game.result.ended == "out"


def test_going_out_asks_before_it_spoils_the_canasta(a_two_on_a_new_canasta):
    table, me = a_two_on_a_new_canasta(holds="2C 9C", ours=f", {NINES}", rules="classic")
    me.press("#go-out")
    me.press('#question [data-answer="now"]')
    expect(me.page.get_by_role("button", name="Add it anyway")).to_be_visible()
    assert reload(table).game.phase == "play"


def test_a_wild_card_that_is_discarded_spoils_nothing(a_two_on_a_new_canasta):
    table, me = a_two_on_a_new_canasta(holds="2C 4C 5C 9D")
    me.drag(f"{our_meld('T')} .waiting", "#pile")
    me.page.get_by_role("button", name="Discard it").tap()
    me.until("!state.mine")
    assert reload(table).view(0)["pile"][-1] == "2C"


def test_a_waiting_wild_card_asks_once_the_partner_has_made_the_canasta(a_two_on_a_new_canasta):
    _, me = a_two_on_a_new_canasta(holds="2C 4C 5C 9D")
    me.discard("4C")
    me.page.get_by_role("button", name="Keep it").tap()
    me.make({"type": "discard", "card": "4C"})
    assert "2C" in me.hand


def test_a_wild_card_that_comes_with_the_top_card_asks_too(on_a_phone):
    table, me = on_a_phone(holds="2C 4C 5C 9D", ours="KS KS KH KH KD KC KC", pile="8C KD")
    me.pick("2C")
    me.drag("#pile", "#place")
    me.press("#take")
    me.page.get_by_role("button", name="Add it anyway").tap()
    me.until('state.phase === "play"')
    assert "2C" in reload(table).view(0)["melds"][0]["K"]


@pytest.mark.parametrize("fives", [{"5": ["5S", "5H"]}, {}])
def test_a_refused_take_is_judged_by_the_cards_that_wait(on_a_phone, fives):
    _, me = on_a_phone(holds="5S 5H 4C 4D 4H 6D 7C", pile="8C 5D", rules="classic")
    me.put_down(fives | {"4": ["4C", "4D", "4H"]})
    me.press("#pile")
    expect(me.page.locator("#reply")).to_have_text("You need 50 points to open. These cards make 30.")


def test_a_gesture_before_the_last_answer_is_told_to_wait(visit, four):
    page, unsent = visit(user=four[0], phone=True, reduced_motion="reduce"), []

    def join(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: unsent.append(text) if '"moves"' in text else server.send(text))

    page.route_web_socket("**/socket*", join)
    me = TablePage(page, "touch").open(scene(*four, holds="9C 4C 5C", ours=NINES, pile="8C 9S"))
    me.draw()
    me.pick("4C")
    me.press("#pile")
    expect(page.locator("#reply")).to_contain_text("One moment")
    assert (me.waiting, len(set(unsent))) == ([], 1)


def test_a_thumb_on_the_cloth_does_not_block_a_tap(on_a_phone):
    _, me = on_a_phone(holds="9C 4C 5C")
    thumb, stock = (2, 320), me.point("#stock")
    me.touch("touchStart", thumb)
    me.touch("touchStart", thumb, stock)
    me.touch("touchEnd")
    me.until('state.phase === "play"')
    assert made() == ["draw"]


def test_a_phone_says_that_the_pile_was_taken(on_a_phone, four):
    table, me = on_a_phone(holds="KS 4C", theirs=NINES, pile="8C 4S 5S 9C", turn=3)
    play(table, four[3], {"type": "take", "melds": {}}, {"type": "discard", "card": "JC"})
    me.until("state.mine")
    expect(me.page.locator("#said > :visible")).to_have_text(
        ["dave took the pile (4 cards).", "dave discarded the jack of clubs."]
    )


def test_a_resignation_is_not_hidden_by_the_take_before_it(on_a_phone, four):
    table, me = on_a_phone(holds="KS 4C", theirs=NINES, pile="8C 4S 5S 9C", turn=3)
    play(table, four[3], {"type": "take", "melds": {}}, {"type": "resign"})
    me.until('state.phase === "over"')
    assert me.page.inner_text("#said").strip() == "dave resigned."
