"""Games, packs and set-up, to a USB stick and back. A backup is laid out as a data folder is."""

from companion.backup.copying import Copied, find_backup, restore_backup, save_backup
from companion.backup.set_up import SETTINGS, TABLE

__all__ = ["SETTINGS", "TABLE", "Copied", "find_backup", "restore_backup", "save_backup"]
