"""Date and number formats where Django's own fall short."""
