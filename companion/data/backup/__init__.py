"""Games, packs and set-up, to a USB stick and back. A backup is laid out as a data folder is."""

from companion.data.backup.folders import find_backups
from companion.data.backup.outcome import Outcome
from companion.data.backup.restoring import restore_backup
from companion.data.backup.saving import save_backup
from companion.data.backup.set_up import SETTINGS, TABLE

__all__ = ["SETTINGS", "TABLE", "Outcome", "find_backups", "restore_backup", "save_backup"]
