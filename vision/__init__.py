"""Pictures in, facts out. Knows no game and no device."""
