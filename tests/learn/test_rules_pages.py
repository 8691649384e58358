"""The rules pages say what the rulesets do."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.urls import reverse

from games.learn.figures import rules_figures
from games.rules.melds import check_meld
from games.rules.refusals import TooManyWilds
from games.rules.rulesets import RULESETS, STANDARD

pytestmark = [pytest.mark.django_db, pytest.mark.once]


def words(client, name):
    page = client.get(reverse("learn:rules", args=[name])).content.decode()
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", page)).split())


@pytest.mark.parametrize(
    ("sentence", "rulesets"),
    [
        ("2 wild cards at most", {"standard"}),
        ("Cards dealt to each 15", {"two-player"}),
        ("needs 2 canastas", {"two-player"}),
        ("Below zero 15", {"classic", "two-player"}),
        ("1,500 or more 90", set(RULESETS)),
        ("You must ask your partner", {"standard"}),
        ("You may ask your partner", {"classic"}),
        ("Going out concealed 200", {"classic", "two-player"}),
        ("take only the top card", {"standard"}),
        ("Melded cards 205 Canastas 800 Red threes 100 Left in hand −25 Total 1,080", set(RULESETS)),
    ],
)
def test_each_page_has_its_own_rules(client, sentence, rulesets):
    assert {name for name in RULESETS if sentence in words(client, name)} == rulesets


def test_the_numbers_come_from_the_ruleset(client, monkeypatch):
    monkeypatch.setitem(RULESETS, "standard", replace(STANDARD, max_wilds=1, minimum_below_zero=35))
    page = words(client, "standard")
    assert "1 wild card at most" in page
    assert "Below zero 35" in page


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_picture_of_too_many_wild_cards_has_one_too_many(ruleset):
    cards = rules_figures(ruleset)["too_many_wilds"]
    check_meld(ruleset, "Q", cards[:-1])
    with pytest.raises(TooManyWilds):
        check_meld(ruleset, "Q", cards)


def test_the_index_leads_to_every_ruleset_and_an_unknown_one_is_not_found(client):
    page = client.get(reverse("learn:index")).content.decode()
    assert all(reverse("learn:rules", args=[name]) in page for name in RULESETS)
    assert client.get(reverse("learn:rules", args=["samba"])).status_code == 404
