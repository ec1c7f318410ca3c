"""The one way to replace a file, and a lock on a folder. Knows nothing of the app."""

from disk.locking import locked
from disk.replacing import remove_drafts, remove_folder, replacing, sync, write_whole

__all__ = ["locked", "remove_drafts", "remove_folder", "replacing", "sync", "write_whole"]
