"""The USB stick screen: a backup, games, packs and printable cards out; a backup and packs in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.properties import ColorProperty, StringProperty

from companion.data.backup import SETTINGS, TABLE, Outcome, find_backups, restore_backup, save_backup
from companion.data.home import STICK_FOLDER
from companion.data.table_set_up import load_table
from companion.device import saving
from companion.device.stick import Stick
from companion.packs import Pack
from companion.packs.changes import free_label
from companion.packs.description import PackKind
from companion.packs.importing import WhichGame, label_for, read_source, store_reading
from companion.printing.layout import Paper
from companion.rules.words import counted
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Page, Tile, load_layout
from companion.ui.packs.kinds import ask_kind
from companion.ui.packs.naming import NamingPage
from companion.ui.packs.pack import PackPage
from companion.ui.player_page import ask_about_namesakes
from companion.ui.recovering import with_store_closed
from companion.ui.waiting import tell
from companion.ui.with_stick import with_stick

MOST_REMARKS = 4
"""Lines about single files that fit in a dialog."""


class StickJob(Tile):
    icon = StringProperty("usb")
    about = StringProperty()
    colour = ColorProperty(theme.BERRY)


class StickPage(Page):
    def back_up(self) -> None:
        def done(outcome: Outcome) -> None:
            title = "All that can be read is backed up" if outcome.problems else "Everything is backed up"
            tell(self.shell, title, [*outcome.lines, "The stick can be pulled out now."])

        with_stick(self.shell, "Backing up…", lambda stick: save_backup(self.shell.home, stick.root), done)

    def restore(self) -> None:
        shell = self.shell

        def work() -> Outcome:
            with Stick.mounted() as stick:
                return restore_backup(shell.home, stick.root)

        def done(outcome: Outcome) -> None:
            if (table := load_table(shell.home)[0]) != shell.real_vision.table and TABLE in outcome.set_up:
                shell.real_vision.set_table(table)
            title = "All that can be read is restored" if outcome.problems else "The backup is restored"
            later = ["Settings take effect at the next start."] if SETTINGS in outcome.set_up else []
            tell(
                shell, title, [*outcome.lines, *later], partial(ask_about_namesakes, shell, outcome.namesakes)
            )

        # The game is not closed for a stick that holds nothing.
        with_stick(
            shell,
            "Looking for a backup…",
            lambda stick: find_backups(stick.root, shell.home),
            lambda _: with_store_closed(shell, "Restoring…", work, done),
        )

    def save_games(self) -> None:
        self._save("games", "game", partial(saving.save_games, self.shell.home))

    def save_packs(self) -> None:
        self._save("packs", "taught pack", partial(saving.save_packs, self.shell.home))

    def choose_paper(self) -> None:
        buttons = [
            Button(
                text=paper.title(),
                act=partial(
                    self._save,
                    "print",
                    "PDF",
                    partial(saving.save_printables, self.shell.home, self.shell.games.leaflets, paper),
                ),
            )
            for paper in Paper
        ]
        detail = "Print at actual size, not fitted to the page."
        self.shell.pop_up(
            Ask("Which paper does the printer take?", detail, [*buttons, Button(text="Cancel")])
        )

    def find_packs(self) -> None:
        def look(stick: Stick) -> list[Path]:
            return [path.relative_to(stick.root) for path in stick.packs()]

        with_stick(self.shell, "Looking for packs…", look, self._offer)

    def _save(self, folder: str, noun: str, save: Callable[[Path], int]) -> None:
        def done(count: int) -> None:
            where = f"Look in {STICK_FOLDER}/{folder}. The stick can be pulled out now."
            saved = (
                Ask(f"{counted(count, noun)} saved", where)
                if count
                else Ask(f"There is no {noun} to save yet")
            )
            self.shell.pop_up(saved)

        with_stick(self.shell, f"Saving the {noun}s…", lambda stick: save(stick.folder / folder), done)

    def _offer(self, found: list[Path]) -> None:
        if found:
            self.shell.show(StickPacksPage(self.shell, found=found))
        else:
            detail = "Put a pack's zip file, a scanned PDF or a folder of photos at the top of the stick."
            self.shell.pop_up(Ask("No pack is on the stick", detail))


class StickPacksPage(Page):
    def __init__(self, shell: Host, found: list[Path]) -> None:
        super().__init__(shell)
        self.ids.packs.show(len(found), lambda rows: [self._button(found[row]) for row in rows])

    def _button(self, path: Path) -> Button:
        # A name that is not Unicode cannot be drawn as it is.
        name = path.name.encode(errors="replace").decode()
        return Button(text=name, icon="cards", act=partial(self._load, path, PackKind()))

    def _load(self, path: Path, kind: PackKind) -> None:
        """It never replaces a pack: a name that is taken gets a number."""
        shell, home = self.shell, self.shell.home

        def read(stick: Stick) -> tuple[Pack, list[str]] | None:
            try:
                reading = read_source(stick.root / path, home, kind)
            except WhichGame:
                return None
            pack = store_reading(reading, home, free_label(label_for(reading, home), home))
            return pack, [*reading.unusable, *reading.not_understood, *reading.doubts]

        def done(loaded: tuple[Pack, list[str]] | None) -> None:
            if loaded:
                self._tell(*loaded)
            else:
                ask_kind(shell, "The names of its files do not say.", partial(self._load, path))

        with_stick(shell, "Loading the pack…", read, done)

    def _tell(self, pack: Pack, remarks: list[str]) -> None:
        def name_cards() -> None:
            self.shell.show(PackPage(self.shell, pack))
            self.shell.show(NamingPage(self.shell, pack))

        if len(remarks) > MOST_REMARKS:
            remarks[MOST_REMARKS - 1 :] = [f"There are {len(remarks) - MOST_REMARKS + 1} more like these."]
        buttons = [Button(text="Later"), Button(text="Name the cards", kind="main", act=name_cards)]
        detail = "\n".join([f"{pack.summary}. It is under Packs.", *remarks])
        self.shell.pop_up(Ask(f"{pack.label} is loaded", detail, buttons if pack.unnamed else []))


load_layout(__file__)
