"""The game itself, as pure functions over immutable values. No Django, no I/O."""
