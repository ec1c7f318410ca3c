"""Every pack, and the way to a new one."""

from functools import partial

from kivy.metrics import dp
from kivy.properties import StringProperty

from companion.packs import Pack, list_packs
from companion.packs.changes import create_pack, free_label
from companion.packs.deleting import delete_pack
from companion.packs.description import PackKind
from companion.packs.finding import unreadable_packs
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, CardArt, Page, Tile, fill, load_layout
from companion.ui.packs.kinds import ask_kind
from companion.ui.packs.pack import PackPage


class PackRow(Tile):
    heading = StringProperty()
    words = StringProperty()


class PacksPage(Page):
    def __init__(self, shell: Host) -> None:
        super().__init__(shell)
        stick = Button(text="USB stick", icon="usb", act=self._open_stick, size_hint_x=None, width=dp(150))
        teach = Button(text="Teach your pack", icon="camera", kind="main", act=self.ask_game)
        teach.size_hint_x, teach.width = None, dp(220)
        fill(self.ids.actions, [stick, teach])

    def refresh(self) -> None:
        home = self.shell.home
        rows = [partial(self._row, pack) for pack in sorted(list_packs(home), key=lambda pack: pack.ours)]
        rows += [partial(self._unreadable, *each) for each in unreadable_packs(home).items()]
        self.ids.rows.show(len(rows), lambda numbers: [rows[number]() for number in numbers])

    def _row(self, pack: Pack) -> PackRow:
        whose = "Comes with Companion" if pack.ours else self.shell.games.rules[pack.game].title
        row = PackRow(heading=pack.label, words=f"{whose} · {pack.summary}", act=partial(self._open, pack))
        landscape = pack.description.landscape
        row.ids.cover.aspect = pack.aspect
        taught = pack.faces
        known = [face for face in pack.description.ids if face in taught]
        shown = known[::3][:2] if landscape else known[:4]
        fill(row.ids.cover, [CardArt(source=pack.picture(face)) for face in shown])
        return row

    def _unreadable(self, name: str, why: str) -> PackRow:
        def delete() -> None:
            delete_pack(self.shell.home.packs / name, self.shell.home)
            self.refresh()

        def explain() -> None:
            buttons = [Button(text="Delete it", act=delete), Button(text="Leave it", kind="main")]
            self.shell.pop_up(Ask("This pack cannot be read", why, buttons))

        return PackRow(heading=name, words="Cannot be read", act=explain)

    def _open(self, pack: Pack) -> None:
        self.shell.show(PackPage(self.shell, pack))

    def _open_stick(self) -> None:
        self.shell.open("stick")

    def ask_game(self) -> None:
        detail = (
            "You lay the cards out a few at a time, and the camera learns them. You can stop and go on later."
        )
        ask_kind(self.shell, detail, self._begin)

    def _begin(self, kind: PackKind) -> None:
        home, game = self.shell.home, str(kind.game)
        pack = create_pack(free_label(game, home), game, home, alike=bool(kind.alike), edition=kind.edition)
        page = PackPage(self.shell, pack, new=True)
        self.shell.show(page)
        page.teach()


class NewPackPage(PacksPage):
    """The same, opened by a player who wants to teach a pack now."""

    _asked = False

    def refresh(self) -> None:
        super().refresh()
        if not self._asked:
            self._asked = True
            self.ask_game()


load_layout(__file__)
