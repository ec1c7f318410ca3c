"""Turns a camera's frames into views of the table, looking closely only at what has changed.

The modules here share these words:

- The *flat* table is the table as it would look from straight above. A *miniature* is a small picture of it,
  in which arms and changes are followed.
- The *background* is a miniature of the table with no arms over it. A *blob* is an area that differs from it,
  and to *heal* a place is to take it into the background.
- An arm's *entry* is where it crosses the table's edge, and its *tip* is the end where the hand is.
- A *reading* recognises the cards in the places that have changed, in the full-size picture.
"""

from vision.watching.watcher import Watcher

__all__ = ["Watcher"]
