"""Turns a camera's frames into views of the table, looking closely only at what has changed."""

from vision.watching.watcher import Watcher

__all__ = ["Watcher"]
