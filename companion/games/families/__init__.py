"""Families: whoever lays a whole set scores it. It covers Happy Families, Quartets, Go Fish and Pairs."""
