"""New game: which game, who sits where, and how it is played."""
