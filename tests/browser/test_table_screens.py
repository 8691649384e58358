"""The fullest table on every screen, and what the page weighs."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests.support.browser import assert_accessible
from tests.support.matches import start_match
from tests.support.table_page import TablePage, sit_at
from tests.support.table_scenes import LONG_NAMES, crowded, scene

SCREENS = [(360, 640), (390, 844), (600, 960), (768, 1024), (800, 1280), (1080, 1920)]
SMALLEST_TARGET = 24

# For each fault that a player would notice, the things that have it.
FAULTS = """async (smallest) => {
    for (let frame = 0; frame < 2; frame += 1) await new Promise(requestAnimationFrame);
    const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
    const name = (each) => each.id || each.dataset.held || each.dataset.rank || each.className;
    const within = (each, { left, top, right, bottom }) => {
        const box = each.getBoundingClientRect();
        return box.left >= left - 1 && box.top >= top - 1 && box.right <= right + 1 && box.bottom <= bottom + 1;
    };
    const hittable = (each) => {
        const { left, top } = each.getBoundingClientRect();
        const [near, far] = [4, smallest - 2];
        return [[near, near], [far, near], [near, far], [far, far]].every(([x, y]) =>
            each.contains(document.elementFromPoint(left + x, top + y)));
    };
    const stage = document.querySelector(".room__stage").getBoundingClientRect();
    const page = document.documentElement;
    return [
        ...(page.scrollWidth > innerWidth || page.scrollHeight > innerHeight ? ["the page scrolls"] : []),
        ...all(".held, .meld, .plate, .heap, #clock, #go-out, #scores, .tool, .standing")
            .filter((each) => !within(each, stage)).map((each) => `off the table: ${name(each)}`),
        ...all(".meld").filter((each) => !within(each, each.closest(".meld-box").getBoundingClientRect()))
            .map((each) => `spills: ${name(each)}`),
        ...all(".held, #ours .meld, .heap, #go-out, #undo, #take, #take-top, #menu-button")
            .filter((each) => !hittable(each)).map((each) => `hard to hit: ${name(each)}`),
    ];
}"""


def faults(page, width, height, smallest=SMALLEST_TARGET):
    page.set_viewport_size({"width": width, "height": height})
    return page.evaluate(FAULTS, smallest)


@pytest.mark.parametrize(("players", "language", "large"), [(4, "en", False), (4, "de", True), (2, "ar", False)])
def test_the_worst_case_fits_every_screen_both_ways_up(visit, players, language, large):
    people = [User.objects.create_user(name, large_cards=large) for name in LONG_NAMES[:players]]
    me = sit_at(visit, crowded(*people), people[0], locale=language)
    assert len(me.hand) == 40
    for screen in SCREENS:
        for width, height in (screen, screen[::-1]):
            assert faults(me.page, width, height) == [], (width, height)
    me.pick(me.hand[5])
    me.press("#pile")
    assert me.waiting
    for width, height in ((640, 360), (1024, 768), (360, 640)):
        assert faults(me.page, width, height) == [], (width, height)
    assert_accessible(me.page)


def test_chat_covers_no_card(visit, alice, bob):
    me = sit_at(visit, start_match(alice, "normal", bob, "normal"), alice)
    me.press("#chat-button")
    for width, height in ((1280, 800), (360, 640), (640, 360)):
        assert faults(me.page, width, height, smallest=20) == [], (width, height)
        assert me.page.locator("#chat-text").bounding_box()["width"] >= 140, (width, height)


@pytest.mark.parametrize("language", ["de", "ar"])
def test_questions_and_refusals_leave_the_piles_in_view(visit, alice, bob, language):
    table = scene(alice, "normal", bob, "normal", holds="KS 5C 9D 9H 2C", pile="2D 8C KD")
    me = sit_at(visit, table, alice, by="touch", phone=True, locale=language)

    def assert_clear(selector):
        for width, height in ((640, 360), (768, 1024), (360, 640)):
            me.page.set_viewport_size({"width": width, "height": height})
            prompt, pile = (me.page.locator(each).bounding_box() for each in (selector, "#pile"))
            assert 0 <= prompt["y"] <= pile["y"] - prompt["height"], (width, height)

    me.press("#pile")
    assert_clear("#reply .prompt")
    me.make({"type": "draw"})
    me.pick("2C")
    me.press("#pile")
    assert_clear("#question .prompt")


def test_a_hint_and_a_refusal_take_turns_in_the_same_place(visit, alice):
    me = sit_at(visit, start_match(alice, "normal"), alice, by="touch", phone=True)
    me.press("#go-out")
    expect(me.page.locator("#reply .prompt")).to_be_visible()
    me.press("#hint-button")
    expect(me.page.locator("#hint")).to_be_visible()
    expect(me.page.locator("#reply")).to_be_empty()
    me.press("#go-out")
    expect(me.page.locator("#hint")).to_be_hidden()


def test_the_table_loads_in_under_200_kb(serve, visit_own, alice, bob):
    server = serve({"CANASTA_COLLECTED_STATIC": "on"})
    page = visit_own(user=alice, server=server, service_workers="block")
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    TablePage(page).open(start_match(alice, "normal", bob, "normal"))
    page.wait_for_load_state("networkidle")
    assert any("deck" in request.url for request in requests)
    weight = sum(
        sizes["responseBodySize"] + sizes["responseHeadersSize"] for sizes in (each.sizes() for each in requests)
    )
    print(f"The table weighs {weight} bytes.")
    assert weight < 200_000
