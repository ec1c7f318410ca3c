"""One player: their picture, their record, and how their name is written and said."""

from collections.abc import Mapping
from functools import partial

from kivy.properties import ObjectProperty, StringProperty

from companion.data.store import PlayerRecord
from companion.data.store.players import keep_profile, listed_players, profile, rename_everywhere
from companion.rules.moves import player_of
from companion.rules.playthrough import Rulebooks
from companion.rules.words import counted
from companion.ui.erasing import erase
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Dialog, Keyboard, Page, Tile, confirm, load_layout
from companion.ui.portraits import choices, picture_of, portrait
from companion.ui.waiting import say

MOST_TO_MERGE = 200


class PortraitTile(Tile):
    picture = ObjectProperty(None, allownone=True)


class PagedChoice(Dialog):
    text = StringProperty()


class PlayerPage(Page):
    picture = ObjectProperty(None, allownone=True)

    def __init__(self, shell: Host, name: str) -> None:
        super().__init__(shell, title=name)

    def refresh(self) -> None:
        store = self.shell.store
        self.picture, said = portrait(self.shell, self.title), profile(store, self.title).said
        lines = (feats(store.rules, record) for record in store.record_of(self.title))
        self.ids.record.text = "\n\n".join(lines) or "No finished games yet"
        self.ids.said.text = f"Said as “{said}”" if said else ""

    def rename(self) -> None:
        self.shell.pop_up(Keyboard("A new name, in every game", self._ask_to_become, self.title))

    def merge(self) -> None:
        store = self.shell.store
        others = listed_players(store, store.recent_players(MOST_TO_MERGE))
        others = [name for name in others if player_of(name) != player_of(self.title)]
        dialog = PagedChoice(text=f"Who else is {self.title}?" if others else "There is nobody else")
        dialog.ids.choices.columns = 3

        def button(name: str) -> Button:
            return Button(text=name, act=dialog.closing(partial(self._ask_to_become, name)))

        dialog.ids.choices.show(len(others), lambda numbers: [button(others[number]) for number in numbers])
        self.shell.pop_up(dialog)

    def remove(self) -> None:
        def remove() -> None:
            keep_profile(self.shell.store, self.title, removed=True, picture="", said="")
            self.shell.back()
            erase(self.shell)

        games = counted(len(self.shell.store.games_of(self.title)), "game")
        detail = (
            "They leave the lists of players, and their picture and spoken name are forgotten.\n"
            f"History keeps their {games}, under this name. To erase the name, rename them first."
        )
        self.shell.pop_up(confirm(f"Remove {self.title}?", detail, "Remove", remove))

    def pick_picture(self) -> None:
        pick_picture(self.shell, self.title)

    def respell(self) -> None:
        respell(self.shell, self.title)

    def _ask_to_become(self, name: str) -> None:
        store = self.shell.store
        if player_of(name) == player_of(self.title) or not store.games_of(name):
            self._become(name)
        else:
            games = counted(len(store.games_of(self.title)), "game")
            detail = (
                f"{self.title}'s {games} will count as {name}'s, and show that name. This cannot be undone."
            )
            self.shell.pop_up(
                confirm(f"Merge {self.title} with {name}?", detail, "Merge", partial(self._become, name))
            )

    def _become(self, name: str) -> None:
        if name != self.title:
            player = self.shell.store.roster().named(self.title)
            rename_everywhere(self.shell.store, self.title, name)
            self.title = self.shell.store.roster().name(player.ids[0]) if player else name
            self.refresh()
            erase(self.shell)


def ask_about_namesakes(shell: Host, namesakes: Mapping[str, str]) -> None:
    """Two Companions have each had a player of one name, and only the family knows if they are one person."""
    if not namesakes:
        return
    (later, first), *rest = namesakes.items()
    go_on = partial(ask_about_namesakes, shell, dict(rest))

    def merge() -> None:
        rename_everywhere(shell.store, later, first)
        shell.screen.refresh()
        erase(shell, go_on)

    games = [counted(len(shell.store.games_of(name)), "game") for name in (first, later)]
    detail = (
        f"One {first} has {games[0]}. Another, first named on a different Companion, has {games[1]} "
        f"and is shown as {later}."
    )
    buttons = [Button(text="Two people", act=go_on), Button(text="The same person", kind="main", act=merge)]
    shell.pop_up(Ask(f"Is there one {first}, or two?", detail, buttons, dismissable=False))


def pick_picture(shell: Host, name: str) -> None:
    dialog, titles = PagedChoice(text=f"A picture for {name}"), choices(shell.games.catalogue)

    def keep(choice: str) -> None:
        keep_profile(shell.store, name, picture=choice)
        shell.screen.refresh()

    def tile(choice: str) -> PortraitTile:
        return PortraitTile(
            name=titles[choice],
            picture=picture_of(choice, shell.games.catalogue),
            act=dialog.closing(partial(keep, choice)),
        )

    dialog.ids.choices.show(len(titles), lambda numbers: [tile(list(titles)[number]) for number in numbers])
    shell.pop_up(dialog)


def respell(shell: Host, name: str) -> None:
    def keep(said: str) -> None:
        keep_profile(shell.store, name, said="" if said == name else said)
        shell.screen.refresh()
        say(shell, f"Your turn, {said}.")

    shell.pop_up(Keyboard(f"Spell {name} as it sounds", keep, profile(shell.store, name).said or name))


def feats(rulebooks: Rulebooks, record: PlayerRecord) -> str:
    rules = rulebooks[record.game]
    best, prizes = (title.lower() for title in rules.feat_titles)
    return (
        f"{rules.title}: won {record.wins} of {record.games}, {best} {record.best}, {prizes} {record.prizes}"
    )


load_layout(__file__)
