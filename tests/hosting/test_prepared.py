"""A prepared query gives what the ORM gives."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Count
from django.utils import timezone

from canasta_site.foundation.prepared import Given, Prepared
from games.models import Match
from tests.support.matches import start_match


def test_objects_have_their_converted_columns_and_annotations(alice, bob):
    match_id = start_match(alice, bob).match.id
    for matches in (Match.objects.annotate(sitters=Count("seats")), Match.objects.only("created_at", "house")):
        (found,) = Prepared(matches.filter(pk=Given("id"))).objects(id=match_id)
        assert vars(found) | {"_state": None} == vars(matches.get(pk=match_id)) | {"_state": None}


def test_an_expired_session_and_a_banned_user_are_signed_out(client, alice, bob):
    def is_signed_in():
        return client.get("/").wsgi_request.user.is_authenticated

    client.force_login(alice)
    assert is_signed_in()
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert not is_signed_in()
    client.force_login(bob)
    type(bob).objects.filter(pk=bob.pk).update(is_active=False)
    assert not is_signed_in()
