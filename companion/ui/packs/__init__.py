"""Packs: teaching, checking, renaming and mending them."""
