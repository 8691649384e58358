"""Routes of accounts."""

from django.urls import include, path

from canasta_site.pending import pending

own = [
    path("settings/", pending, name="settings"),
    path("preferences/", pending, name="preferences"),
    path("language/", pending, name="language"),
    path("tokens/", pending, name="tokens"),
]
urlpatterns = [path("", include((own, "accounts"))), path("", include("allauth.urls"))]
