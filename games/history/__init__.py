"""What is left when a match is over: history, replay, stats, ratings, the proof of the deal and a player's data."""
