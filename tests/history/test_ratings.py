from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from openskill.models import PlackettLuce

from games.models.results import Rating, Total
from tests.history.played import RESIGN, played, resigned, result_of
from tests.support.matches import look, play, run_due, start_match


def test_ratings_are_those_of_openskill(alice, bob, carol, dave):
    model = PlackettLuce()
    wanted = {user: model.rating() for user in (alice, bob, carol, dave)}
    for seated in ([alice, bob, carol, dave], [alice, carol, bob, dave], [dave, alice, bob, carol]):
        resigned(*seated, by=seated[1], rated=True)
        winners, losers = model.rate([[wanted[user] for user in seated[side::2]] for side in (0, 1)])
        wanted = dict(zip(seated[::2] + seated[1::2], winners + losers, strict=True))
    for user, rating in wanted.items():
        stored = user.ratings.get()
        assert (stored.mu, stored.sigma, stored.matches) == (pytest.approx(rating.mu), pytest.approx(rating.sigma), 3)
        assert 1500 + sum(user.results.values_list("rating_change", flat=True)) == stored.points


def test_each_ruleset_has_its_own_rating_and_casual_matches_have_none(alice, bob, carol, dave):
    resigned(alice, bob, carol, dave, by=bob)
    assert not Rating.objects.exists()
    resigned(alice, bob, carol, dave, by=bob, rated=True, rules="classic")
    resigned(alice, bob, by=alice, rated=True)
    assert {each.rules: each.points > 1500 for each in alice.ratings.all()} == {"classic": True, "two-player": False}


def test_the_winner_on_points_gains(alice, bob):
    table = played(alice, bob, rated=True)
    winner, loser = (alice, bob) if table.match.score_0 > table.match.score_1 else (bob, alice)
    assert result_of(winner, table).rating_change > 0 > result_of(loser, table).rating_change


@pytest.mark.parametrize("how", ["resign", "timeout"])
@pytest.mark.parametrize(("score", "spared"), [(505, True), (500, False), (495, False)])
def test_the_partner_of_a_leaver_is_spared_only_if_the_side_was_ahead(
    client, alice, bob, carol, dave, how, score, spared
):
    table = look(start_match(alice, bob, carol, dave, rated=True, start_score_0=score, start_score_1=500), alice, bob)
    if how == "resign":
        play(table, alice, RESIGN)
    else:
        run_due(table, table.match.deadline + timedelta(seconds=1))
    leaver, opponent, partner = (result_of(user, table) for user in (alice, bob, carol))
    assert leaver.rating_change < 0 < opponent.rating_change
    assert (partner.spared, partner.rating_change) == (spared, 0 if spared else leaver.rating_change)
    assert carol.ratings.exists() != spared
    assert ("Rating spared" in client.get(f"/match/{table.match.id}/summary/").text) == spared


def test_matches_of_one_player_that_end_at_once_are_all_counted(transactional_db, alice, bob, carol):
    pairs = [(alice, bob), (bob, alice), (carol, alice), (alice, carol)]
    tables = [start_match(*pair, rated=True) for pair in pairs]
    together = Barrier(len(tables))

    def lose(table):
        try:
            together.wait(30)
            play(table, alice, RESIGN)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tables)) as threads:
        list(threads.map(lose, tables))
    assert (alice.ratings.get().matches, Total.objects.get(user=alice, group="all").streak) == (4, -4)
    rating = 1500
    for result in alice.results.order_by("pk"):
        rating += result.rating_change
        assert result.rating == rating
    assert alice.ratings.get().points == rating


def test_a_rating_is_provisional_for_ten_matches_and_its_history_is_charted(client, alice, bob):
    for _ in range(9):
        resigned(alice, bob, by=bob, rated=True)
    board = client.get("/leaderboard/?rules=two-player").context["board"]
    assert (board.ranked, [rating.user for rating in board.provisional]) == ([], [alice, bob])
    assert "Provisional" in client.get("/players/alice/").text

    resigned(alice, bob, by=bob, rated=True)
    board = client.get("/leaderboard/?rules=two-player").context["board"]
    assert ([rating.user for rating in board.ranked], board.provisional) == ([alice, bob], [])
    page = client.get("/players/alice/")
    assert "Provisional" not in page.text
    [(_, chart)] = page.context["ratings"]
    history = [1500, *alice.results.order_by("pk").values_list("rating", flat=True)]
    assert chart.rows == [(number, (rating,)) for number, rating in enumerate(history)]


def test_the_leaderboard_leaves_out_the_banned(client, alice, bob):
    resigned(alice, bob, by=bob, rated=True)
    alice.is_active = False
    alice.save()
    assert [rating.user for rating in client.get("/leaderboard/?rules=two-player").context["board"].provisional] == [
        bob
    ]
    assert "Nobody is ranked yet" in client.get("/leaderboard/?rules=%00").text
