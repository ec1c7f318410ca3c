"""Replaces a file whole or not at all, and locks folders. It knows nothing of the app."""

from disk.locking import locked
from disk.replacing import remove_drafts, remove_folder, replacing, sync, write_whole

__all__ = ["locked", "remove_drafts", "remove_folder", "replacing", "sync", "write_whole"]
