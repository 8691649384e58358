"""Who a name and password belong to."""

from django.contrib.auth.backends import ModelBackend


class NameOrEmailBackend(ModelBackend):
    pass
