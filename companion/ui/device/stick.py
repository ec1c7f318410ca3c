"""The USB stick screen: a backup, games, packs and printable cards out; a backup and packs in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.properties import ColorProperty, StringProperty

from companion.backup import SETTINGS, TABLE, Copied, find_backup, restore_backup, save_backup
from companion.device import saving
from companion.device.stick import FOLDER, Stick
from companion.packs.changes import free_label
from companion.packs.importing import label_for, read_source, store_reading
from companion.printing import Paper
from companion.rules.words import counted
from companion.table_set_up import load_table
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Page, Tile, load_layout
from companion.ui.recovering import with_store_closed
from companion.ui.waiting import tell, wait_for

MOST_REMARKS = 4
"""Lines about single files that fit in a dialog."""


class StickJob(Tile):
    icon = StringProperty("usb")
    about = StringProperty()
    colour = ColorProperty(theme.BERRY)


class StickPage(Page):
    def back_up(self) -> None:
        def work() -> Copied:
            with Stick.mounted() as stick:
                return save_backup(self.shell.home, stick.root)

        def done(copied: Copied) -> None:
            title = "All that can be read is backed up" if copied.problems else "Everything is backed up"
            tell(self.shell, title, [*copied.lines, "The stick can be pulled out now."])

        wait_for(self.shell, "Backing up…", work, done)

    def restore(self) -> None:
        shell = self.shell

        def look() -> None:
            with Stick.mounted() as stick:
                find_backup(stick.root)

        def work() -> Copied:
            with Stick.mounted() as stick:
                return restore_backup(shell.home, stick.root)

        def done(copied: Copied) -> None:
            if (table := load_table(shell.home)[0]) != shell.real_vision.table and TABLE in copied.set_up:
                shell.real_vision.set_table(table)
            title = "All that can be read is restored" if copied.problems else "The backup is restored"
            later = ["Settings take effect at the next start."] if SETTINGS in copied.set_up else []
            tell(shell, title, [*copied.lines, *later])

        # The game is not closed for a stick that holds nothing.
        wait_for(
            shell, "Looking for a backup…", look, lambda _: with_store_closed(shell, "Restoring…", work, done)
        )

    def save_games(self) -> None:
        self._save("games", "game", partial(saving.save_games, self.shell.home))

    def save_packs(self) -> None:
        self._save("packs", "taught pack", partial(saving.save_packs, self.shell.home))

    def choose_paper(self) -> None:
        buttons = [
            Button(
                text=paper.title(),
                act=partial(self._save, "print", "PDF", partial(saving.save_printables, paper)),
            )
            for paper in Paper
        ]
        detail = "Print at actual size, not fitted to the page."
        self.shell.pop_up(
            Ask("Which paper does the printer take?", detail, [*buttons, Button(text="Cancel")])
        )

    def find_packs(self) -> None:
        def look() -> list[Path]:
            with Stick.mounted() as stick:
                return [path.relative_to(stick.root) for path in stick.packs()]

        wait_for(self.shell, "Looking for packs…", look, self._offer)

    def _save(self, folder: str, noun: str, save: Callable[[Path], int]) -> None:
        def work() -> int:
            with Stick.mounted() as stick:
                return save(stick.folder / folder)

        def done(count: int) -> None:
            where = f"Look in {FOLDER}/{folder}. The stick can be pulled out now."
            saved = (
                Ask(f"{counted(count, noun)} saved", where)
                if count
                else Ask(f"There is no {noun} to save yet")
            )
            self.shell.pop_up(saved)

        wait_for(self.shell, f"Saving the {noun}s…", work, done)

    def _offer(self, found: list[Path]) -> None:
        if found:
            self.shell.show(StickPacksPage(self.shell, found=found))
        else:
            detail = "Put a pack's zip file, or a folder with a photo of each card, at the top of the stick."
            self.shell.pop_up(Ask("No pack is on the stick", detail))


class StickPacksPage(Page):
    def __init__(self, shell: Host, found: list[Path]) -> None:
        super().__init__(shell)
        self.ids.packs.show(len(found), lambda rows: [self._button(found[row]) for row in rows])

    def _button(self, path: Path) -> Button:
        # A name that is not Unicode cannot be drawn as it is.
        name = path.name.encode(errors="replace").decode()
        load = partial(wait_for, self.shell, "Loading the pack…", partial(self._load, path), self._tell)
        return Button(text=name, icon="cards", act=load)

    def _load(self, path: Path) -> tuple[str, str]:
        """It never replaces a pack: a name that is taken gets a number."""
        home = self.shell.home
        with Stick.mounted() as stick:
            reading = read_source(stick.root / path, home)
        pack = store_reading(reading, home, free_label(label_for(reading, home), home))
        remarks = [*reading.unusable, *reading.not_understood, *reading.doubts]
        if len(remarks) > MOST_REMARKS:
            remarks[MOST_REMARKS - 1 :] = [f"There are {len(remarks) - MOST_REMARKS + 1} more like these."]
        return f"{pack.label} is loaded", "\n".join([f"{pack.summary}. It is under Packs.", *remarks])

    def _tell(self, words: tuple[str, str]) -> None:
        self.shell.pop_up(Ask(*words))


load_layout(__file__)
