"""Games, packs and set-up, to a USB stick and back. A backup is laid out as a data folder is."""

from companion.backup.folders import find_backups
from companion.backup.outcome import Outcome
from companion.backup.restoring import restore_backup
from companion.backup.saving import save_backup
from companion.backup.set_up import SETTINGS, TABLE

__all__ = ["SETTINGS", "TABLE", "Outcome", "find_backups", "restore_backup", "save_backup"]
