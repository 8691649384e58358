"""What the rest of the site may need to hear about an account."""

from django.db import transaction
from django.dispatch import Signal

# Sent with `user_id` after a sign-out, a ban, a new password, a revoked token or a deletion: sockets look again.
access_changed = Signal()

# Sent with `guest` and `user`, in a transaction, when a guest signs in to an account that they already had.
# What was the guest's should become the user's.
guest_signed_in = Signal()

# Sent with `user`, in a transaction, as an account is anonymised. What is personal should go.
account_erased = Signal()


def announce_access_changed(user_id: int) -> None:
    """Wait for the commit, or a socket that looks again would still find the old answer."""
    transaction.on_commit(lambda: access_changed.send(sender=None, user_id=user_id))
