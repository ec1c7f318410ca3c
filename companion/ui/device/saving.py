"""Saving settings that were changed on a screen."""

from collections.abc import Mapping

from companion.data.settings import Settings, load_settings, save_settings
from companion.ui.host import Host
from companion.ui.kit import Ask


def keep_settings(shell: Host, changes: Mapping[str, Mapping[str, object]]) -> None:
    def changed(settings: Settings) -> Settings:
        for section, values in changes.items():
            settings = settings.updated(section, **values)
        return settings

    shell.settings = changed(shell.settings)
    # The file may have been edited since the start, and those edits must stay.
    loaded = load_settings(shell.home.settings)
    if aside := save_settings(
        shell.home.settings, shell.settings if loaded.problem else changed(loaded.settings)
    ):
        shell.pop_up(Ask("A new settings file was started", f"{loaded.problem}\nIt is kept as {aside.name}."))
