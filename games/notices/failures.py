"""How sending a message can fail. The text is logged, so it names no address."""


class TryLater(Exception):
    """The other end is down or busy."""


class Undeliverable(Exception):
    """Trying again would not help."""
