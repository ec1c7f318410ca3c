"""The Moves screen: read the game, and correct any of it."""
