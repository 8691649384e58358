"""Routes of notices."""

from django.urls import URLPattern, path

from canasta_site.pending import pending

app_name = "notices"
urlpatterns: list[URLPattern] = [
    path("notices/", pending, name="index"),
    path("notices/settings/", pending, name="settings"),
]
