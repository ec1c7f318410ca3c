"""The history: past games, their sheets, and each player's record."""
