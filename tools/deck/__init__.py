"""The drawings of the deck, and the script that makes them into a sprite."""
