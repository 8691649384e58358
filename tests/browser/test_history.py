import hashlib
import hmac
import json
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

from playwright.sync_api import expect

from games.history import downloads
from games.history.timeline import hands_of
from games.models import Hand
from games.play.records import record_of
from tests.history.played import played, resigned
from tests.support.browser import HOME_NETWORK_NAME, assert_accessible
from tests.support.matches import play, start_match
from tests.support.table_page import TablePage


def expect_place(page, hands, hand, move):
    place = f"Hand {hand} of {len(hands)}, move {move} of {len(hands[hand - 1].moves)}"
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", place)
    query = parse_qs(urlsplit(page.url).query)
    assert (query["hand"], query["move"]) == ([str(hand)], [str(move)])


def cards(page, within):
    return sorted(page.eval_on_selector_all(f"{within} [data-card]", "all => all.map(each => each.dataset.card)"))


def findings(page):
    expect(page.locator("#verdict p:visible")).to_have_count(1)
    return page.eval_on_selector_all("[data-finding]:visible", "all => all.map(each => each.dataset.finding)")


def test_a_replay_moves_by_keys_slider_jumps_and_links(visit, alice, bob, carol, dave):
    table = played(alice, bob, carol, dave, hand_limit=2)
    hands = hands_of(record_of(table))
    first, second = (moment.move for moment in hands[0].moments[:2])
    page = visit(f"/match/{table.match.id}/replay/", bob)
    assert cards(page, ".hand-box") == sorted(hands[0].dealt.hands[1])
    for key, hand, move in [
        ("ArrowRight", 1, 1),
        ("ArrowLeft", 1, 0),
        ("ArrowDown", 1, first),
        ("PageDown", 2, 0),
        ("ArrowLeft", 1, len(hands[0].moves)),
        ("End", 2, len(hands[1].moves)),
        ("Home", 1, 0),
    ]:
        page.keyboard.press(key)
        expect_place(page, hands, hand, move)

    page.get_by_role("button", name="Next pile take or canasta").dblclick()
    expect_place(page, hands, 1, second)
    page.get_by_role("button", name="Previous pile take or canasta").click()
    expect_place(page, hands, 1, first)
    page.locator("[data-moment=mixed], [data-moment=natural]").first.click()
    expect_place(page, hands, 1, next(moment.move for moment in hands[0].moments if moment.rank))

    page.get_by_label("Watch from the seat of").select_option(label="carol")
    page.get_by_label("Show all hands").check()
    page.get_by_role("slider").fill(str(len(hands[0].moves) + 1 + 12))
    expect_place(page, hands, 2, 12)
    assert_accessible(page)

    linked = visit(page.get_by_label("Link", exact=True).input_value(), phone=True)
    expect_place(linked, hands, 2, 12)
    held = hands[1].after(12).hands
    for shown in (page, linked):
        assert cards(shown, ".hand-box") == sorted(held[2])
        assert cards(shown, ".seat--top .seat__cards") == sorted(held[0])
    assert linked.evaluate("document.scrollingElement.scrollHeight <= innerHeight")

    stage = linked.locator(".room__stage").bounding_box()
    linked.get_by_role("button", name="Hands and views").tap()
    assert linked.locator("#guide").bounding_box() == linked.locator(".room__stage").bounding_box() == stage
    linked.get_by_role("link", name="Hand 1", exact=True).tap()
    expect_place(linked, hands, 1, 0)
    expect(linked.locator("#guide")).to_be_hidden()


def test_a_replay_plays_by_itself_and_survives_a_lost_connection(visit, alice, bob):
    table = played(alice, bob)
    hands = hands_of(record_of(table))
    last = len(hands[0].moves)
    alice.speed = "fast"
    alice.save()
    page = visit(f"/match/{table.match.id}/replay/?hand=1&move={last - 2}", alice, service_workers="block")
    page.keyboard.press("Space")
    expect_place(page, hands, 1, last)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()

    page.context.set_offline(True)
    page.keyboard.press("Home")
    expect(page.locator("#place")).to_contain_text("No connection")
    page.context.set_offline(False)
    page.keyboard.press("ArrowRight")
    expect_place(page, hands, 1, 1)


def test_the_browser_checks_its_own_salt_and_commitment_over_plain_http(visit, server, alice):
    page = visit("/", alice, base_url=f"http://{HOME_NETWORK_NAME}:{server.port}")
    assert page.evaluate("crypto.subtle") is None
    page.get_by_role("button", name="Play now").first.click()
    table = TablePage(page).wait_ready()
    match_id = table.match_id
    table.resign()
    page.goto(f"/match/{match_id}/fair/")
    assert findings(page) == ["fair", "secret-fits", "decks-follow", "commitment-kept", "salt-used"]
    assert_accessible(page)

    key = f"canasta:shuffle:{match_id}"
    remembered = json.loads(page.evaluate("key => localStorage.getItem(key)", key))
    for memory, wanted in [
        (remembered | {"commitment": "00"}, {"unfair", "commitment-changed"}),
        (remembered | {"salt": "00"}, {"partly", "salt-unused"}),
        (None, {"partly", "nothing-remembered"}),
    ]:
        page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, json.dumps(memory)])
        page.reload()
        assert wanted <= set(findings(page))

    hand = Hand.objects.get(match=match_id)
    Hand.objects.filter(pk=hand.pk).update(start={"deck": hand.start["deck"][::-1]})
    page.reload()
    assert {"unfair", "decks-differ"} <= set(findings(page))

    messages = [bytes(range(length)) for length in range(200)]
    hashed = page.evaluate(
        """async (messages) => {
            const { hmac, sha256, toHex } = await import("/static/js/history/sha256.js");
            return messages.map((bytes) => [toHex(sha256(bytes)), toHex(hmac(bytes, bytes))]);
        }""",
        [list(message) for message in messages],
    )
    assert hashed == [[hashlib.sha256(each).hexdigest(), hmac.digest(each, each, "sha256").hex()] for each in messages]


def test_a_record_is_downloaded_and_opened_and_its_deal_played_again(visit, alice, bob):
    table = played(alice, bob, private=True)
    page = visit("/history/", alice)
    page.get_by_role("link", name="Score sheets").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    page.get_by_role("button", name="Play this deal again").click()
    practice = TablePage(page).wait_ready()
    assert sorted(practice.hand) == sorted(hands_of(record_of(table))[0].dealt.hands[0])
    practice.resign()
    page.goto(f"/match/{practice.match_id}/summary/")
    expect(page.get_by_text("You did not play this deal to its end")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="See the two plays side by side").click()
    expect(page.get_by_text("This is where they first parted")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Next turn").click()
    expect(page.get_by_role("link", name="Next turn")).to_be_focused()
    page.get_by_role("link", name="Where they first parted").click()
    expect(page.get_by_text("This is where they first parted")).to_be_visible()

    page.goto("/history/open/")
    assert_accessible(page)
    photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": bytes(4_000_000)}
    page.get_by_label("Match record").set_input_files(photo)
    expect(page.get_by_text("That file is not a match record")).to_be_visible()
    page.get_by_label("Match record").set_input_files(download.value.path())
    page.get_by_role("button", name="Replay").click()
    page.get_by_role("button", name="Next move").click()
    expect_place(page, hands_of(record_of(table)), 1, 1)


def test_sharing_shows_the_link_and_a_replay_made_private_says_so(visit, alice, bob):
    table = played(alice, bob, private=True)
    page = visit(f"/match/{table.match.id}/summary/", alice, phone=True)
    page.get_by_role("button", name="Share this match").tap()
    expect(page.get_by_label("Link", exact=True)).to_be_in_viewport()

    visit.allow("404")
    watcher = visit(f"/match/{table.match.id}/replay/")
    watcher.keyboard.press("End")
    expect(watcher.locator("#ending")).to_contain_text("has won the match")
    page.get_by_role("button", name="Make it private again").tap()
    expect(page.get_by_role("button", name="Share this match")).to_be_visible()
    watcher.keyboard.press("Home")
    expect(watcher.locator("#place")).to_contain_text("no longer open to you")


def test_a_large_export_appears_when_it_has_been_made(visit, alice, bob):
    for _ in range(downloads.FEW_RECORDS + 1):
        resigned(alice, bob, by=bob)
    page = visit("/history/data/", alice)
    page.get_by_role("button", name="Download everything").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the ZIP file").click()
    assert sum(name.startswith("records/") for name in ZipFile(download.value.path()).namelist()) == 21


def test_six_open_hands_scroll_on_a_phone(visit, alice):
    table = start_match(alice, *["easy"] * 5, rules="hand-and-foot", house={"players": 6})
    play(table, alice, {"type": "resign"})
    page = visit(f"/match/{table.match.id}/replay/?open=1", alice, phone=True)
    page.locator(".room__stage").evaluate("stage => stage.scrollTo(0, stage.scrollHeight)")
    expect(page.locator(".hand-box")).to_be_in_viewport(ratio=1)


def test_every_page_is_accessible_and_fits_a_phone(visit, alice, bob, carol, dave):
    bob.username = "W" * 30
    bob.save()
    played(alice, bob, rated=True)
    table = played(alice, bob, carol, dave, rated=True, private=True, shared=True)
    summary = f"/match/{table.match.id}/summary/"
    wide = visit(user=alice)
    for path in (summary, "/players/alice/", "/history/data/"):
        wide.goto(path)
        assert_accessible(wide)
    phone = visit(user=alice, phone=True, locale="ar", color_scheme="dark")
    for path in (summary, "/players/alice/", "/history/?rules=standard", "/leaderboard/", "/history/data/delete/"):
        phone.goto(path)
        assert_accessible(phone)
        assert phone.evaluate("document.scrollingElement.scrollWidth") <= 360, path
