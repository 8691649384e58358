"""Routes of the API. Whatever else is asked for under its prefix is refused in its own form."""

from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from games.api.errors import error
from games.api.reference import reference
from games.api.views import api


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    return error(404, "not_found", "There is no such call. They are listed at /api/v1/docs.")


urlpatterns = [
    path("", reference),
    path("docs", reference, name="api_reference"),
    path("", api.urls),
    re_path("", no_such_call),
]
