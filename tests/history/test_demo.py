import io

import pytest
from django.core.management import CommandError, call_command

from games.models import Match
from games.play import loading
from games.play.records import record_of
from games.rules.replay import replay


@pytest.mark.once
def test_the_demo_fills_a_site_with_matches_that_replay(client, transactional_db):
    said = io.StringIO()
    call_command("demo", "--matches=4", stdout=said)
    password = said.getvalue().splitlines()[0].split()[-1]
    assert client.login(username="player1", password=password)
    matches = Match.objects.all()
    assert len(matches) == 4
    for match in matches:
        game = replay(record_of(loading.load(match.id))).game
        assert (game.phase, game.scores, match.ended) == ("over", match.scores, "score")
    assert client.get("/history/").context["lines"]
    assert client.get("/leaderboard/").context["board"].provisional
    with pytest.raises(CommandError, match="already has player1"):
        call_command("demo")


def test_the_number_of_matches_is_bounded():
    with pytest.raises(CommandError, match="from 1 to 1000"):
        call_command("demo", "--matches=0")
