"""E-mail and Web Push."""

EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
