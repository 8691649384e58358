"""Saved rules, and remembering what a person last chose."""

from functools import cache
from itertools import chain, count
from typing import Any, Literal

from django.db.models import QuerySet

from accounts.models import User
from canasta_site.foundation.prepared import Given, Prepared
from games.lobby.errors import TooManySavedRules
from games.models.saved_rules import LastChoices, SavedRules
from games.play.table import Visitor
from games.rules.rulesets import Ruleset

MOST_SAVED_RULES = 50


def last_choices(user: Visitor) -> LastChoices:
    return next(iter(_last_choices().objects(user=user.pk) if user.is_authenticated else ()), None) or LastChoices()


@cache
def _last_choices() -> Prepared[LastChoices]:
    return Prepared(LastChoices.objects.filter(user=Given("user")))


def remember(user: User, form: Literal["bots", "table", "quick"], answers: dict[str, Any]) -> None:
    choices = [LastChoices(user=user, **{form: answers})]
    LastChoices.objects.bulk_create(choices, update_conflicts=True, unique_fields=["user"], update_fields=[form])


def saved_rules_of(user: Visitor) -> QuerySet[SavedRules]:
    return SavedRules.objects.filter(owner=user) if user.is_authenticated else SavedRules.objects.none()


def save_rules(user: User, name: str, ruleset: Ruleset) -> SavedRules:
    """Saving under a name that the user has used changes those rules, and their link stays good."""
    name = " ".join(name.split())
    own = list(saved_rules_of(user))
    saved = next((each for each in own if each.name.casefold() == name.casefold()), None)
    if saved is None and len(own) >= MOST_SAVED_RULES:
        raise TooManySavedRules(MOST_SAVED_RULES)
    saved = saved or SavedRules(owner=user)
    saved.name, saved.rules, saved.house = name, ruleset.name, ruleset.changes
    saved.save()
    return saved


def copy_rules(user: User, rules: SavedRules) -> SavedRules:
    """A copy never replaces other rules of the same name: it gets a number."""
    taken = {each.name.casefold() for each in saved_rules_of(user) if each.ruleset != rules.ruleset}
    names = chain([rules.name], (f"{rules.name[:55]} {number}" for number in count(2)))
    return save_rules(user, next(name for name in names if name.casefold() not in taken), rules.ruleset)
