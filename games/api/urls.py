"""Routes of the API. Whatever else is asked for under its prefix is refused in its own form."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from games.api.errors import error
from games.api.reference import reference
from games.api.views import api

View = Callable[..., HttpResponseBase]


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    return error(404, "not_found", "There is no such call. They are listed at /api/v1/docs.")


def naming_the_right_method(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        response = view(request, **parts)
        if response.status_code != 405:
            return response
        return error(405, "wrong_method", f"This call takes {response['Allow']}.", {"Allow": response["Allow"]})

    return answer


calls = api.urls
for call in calls[0]:
    call.callback = naming_the_right_method(call.callback)  # type: ignore[arg-type]

urlpatterns = [
    path("", csrf_exempt(naming_the_right_method(reference))),
    path("docs", csrf_exempt(naming_the_right_method(reference)), name="api_reference"),
    path("", calls),
    re_path("", no_such_call),
]
