"""Routes of coach."""

from django.urls import URLPattern, path

from canasta_site.pending import pending

app_name = "coach"
urlpatterns: list[URLPattern] = [
    path("match/<slug:match_id>/hint/", pending, name="hint"),
    path("match/<slug:match_id>/review/", pending, name="review"),
]
