"""Getting a game: the lobby, waiting rooms, invitations, quick match, rematches and “My games”."""
