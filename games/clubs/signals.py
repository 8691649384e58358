"""What other parts of the site are told about clubs."""

from django.dispatch import Signal

# With `club` and `user`, inside the transaction: they have left, or were removed.
member_left = Signal()
