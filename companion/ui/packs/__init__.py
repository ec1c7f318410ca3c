"""Packs: teaching, checking, renaming and mending them."""

from companion.ui.packs.listing import PacksPage

__all__ = ["PacksPage"]
