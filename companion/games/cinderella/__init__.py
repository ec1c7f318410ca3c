"""Cinderella: three to five players lay sets of three, and race for two prizes."""
