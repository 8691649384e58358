"""The results of the first release gain all that a match stores today."""

from importlib import import_module

from django.apps import apps
from django.db import connection

from games.models.ratings import MonthlyGain, Rating
from games.models.results import Companion, Result, Total
from tests.history.played import forfeited, played, resigned

NEW_FIGURES = {"wild_canastas", "aces_and_sevens", "special_hands", "penalties", "feet", "black_threes"}


def as_text(row):
    """Opponents are in no order, and PostgreSQL gives them to the migration in any."""
    kept = {name: row[name] for name in row if name not in {"id", *NEW_FIGURES}}
    return repr(kept | {"opponents": sorted(row.get("opponents", ()))})


def stored():
    return {
        model.__name__: sorted(map(as_text, rows))
        for model in (Result, Companion, Total, Rating, MonthlyGain)
        if (rows := model.objects.values())
    }


def test_it_makes_what_ending_the_matches_today_makes(alice, bob, carol, dave, guest):
    played(alice, bob, carol, dave, rated=True)
    forfeited(alice, carol, bob, dave, by=carol, rated=True)
    resigned(bob, alice, by=bob, rated=True)
    played(guest, "easy", "normal", "normal")
    resigned(guest, "easy", by=guest)
    wanted = stored()
    assert len(wanted) == 5

    Result.objects.update(place=None)
    Rating.objects.update(opponents=[])
    for rows in (Companion.objects.all(), MonthlyGain.objects.all(), Total.objects.filter(group="level")):
        rows.delete()
    migration = import_module("games.migrations.0010_fill_places_and_companions")
    migration.give_places(apps, None)
    with connection.cursor() as cursor:
        cursor.execute(migration.COMPANIONS)
    migration.total_by_level(apps, None)
    migration.note_opponents_and_gains(apps, None)
    assert stored() == wanted
