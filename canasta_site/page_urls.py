"""Routes of the pages that belong to the whole site."""

from django.urls import path

from canasta_site import pages

urlpatterns = [
    path("", pages.home, name="home"),
    path("favicon.ico", pages.favicon, name="favicon"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("offline/", pages.offline, name="offline"),
    path("robots.txt", pages.robots, name="robots"),
    path("sw.js", pages.service_worker, name="service_worker"),
]
