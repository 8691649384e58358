"""Signing up, e-mail, settings, the language switch and API tokens."""

from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseForbidden, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import account_required, signed_in_user
from accounts.preferences import PreferencesForm, SomePreferencesForm
from accounts.tokens import TokenForm, create_token, revoke_token


class SignUp(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: forms.Form) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except forms.ValidationError as taken_meanwhile:
            form.add_error("username", taken_meanwhile)
            return cast(HttpResponse, self.form_invalid(form))


class Email(allauth.EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """allauth says nothing when its limit holds a link back."""
        response: HttpResponse = super().post(request, *args, **kwargs)
        if "action_send" in request.POST and not self._did_send_verification_email:
            messages.warning(request, _("No new link was sent. Look in your spam folder, or try again in ten minutes."))
        return response


@login_required
def user_settings(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(request.POST or None, signed_in_user(request))
    if not form.is_valid():
        return render(request, "accounts/settings.html", {"form": form})
    language = form.save().language
    with translation.override(language):
        messages.success(request, _("Your settings are saved."))
    return _remember_language(redirect("accounts:settings"), language)


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponseForbidden()
    form = SomePreferencesForm(request.POST, request.user)
    if not form.is_valid():
        return JsonResponse(form.errors, status=400)
    form.save()
    return HttpResponse(status=204)


@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    language, back = request.POST.get("language", ""), request.POST.get("next", "")
    if language not in dict(settings.LANGUAGES):
        return HttpResponseBadRequest(f"The language must be one of: {', '.join(dict(settings.LANGUAGES))}.")
    if request.user.is_authenticated:
        request.user.language = language
        request.user.save(update_fields=["language"])
    return _remember_language(redirect(back if get_adapter().is_safe_url(back) else "/"), language)


def _remember_language(response: HttpResponse, language: str) -> HttpResponse:
    """In the browser too, so that it outlasts signing out."""
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response


@never_cache
@account_required
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = signed_in_user(request), None
    form = TokenForm(request.POST or None, user)
    if form.is_valid():
        # Shown in this answer, not after a redirect, so that it is never stored.
        secret = create_token(user, form.cleaned_data["label"])
        form = TokenForm(None, user)
    return render(request, "accounts/tokens.html", {"form": form, "secret": secret, "tokens": user.tokens.all()})


@require_POST
@account_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_token(get_object_or_404(signed_in_user(request).tokens, pk=token_id))
    messages.success(request, _("The token no longer works."))
    return redirect("accounts:tokens")
