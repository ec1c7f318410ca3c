"""The caller: what to say of each change in a game, and the voice that says it."""
