"""Two Companions and one stick, used at random, and checked after each step against a plain model of them."""

import copy
import errno
import os
import re
import resource
import shutil
import signal
import sys
import traceback
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count, permutations
from random import Random
from unittest.mock import patch

from companion.cli.installed import GAMES
from companion.data.backup import restore_backup, save_backup
from companion.data.backup.folders import BACKUPS, folders_in, is_unfinished
from companion.data.leftovers import remove_leftovers
from companion.data.match import Match
from companion.data.store import PlayMode
from companion.data.store.backups import back_up
from companion.data.store.opening import open_games
from companion.data.store.players import keep_profile, profile, rename_everywhere
from companion.data.store.recovery import finish_erasing, recover
from companion.errors import CompanionError
from companion.packs import list_packs
from companion.packs.changes import free_label, remove_unused_pictures, rename, set_groups, set_size
from companion.packs.deleting import DELETED, delete_pack
from companion.rules.moves import Adjust, Header
from tests.companion.data.folders import add_set, contents, pack_of_sets, traces

STEPS = {
    "begin": 5, "play": 8, "undo": 3, "reseat": 2, "rename": 3, "merge": 2, "remove": 1, "delete": 3,
    "new_pack": 2, "teach": 5, "name_set": 2, "remove_set": 2, "delete_pack": 1,
    "back_up": 7, "killed_backup": 3, "full_stick": 3, "restore": 7, "killed_restore": 2, "recover": 1,
}  # fmt: skip
"""How likely each is."""
DISK_EVENTS = "open", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "sqlite3.connect"


@dataclass(frozen=True)
class Way:
    """One copy of a game. Each move is known by the step in which it was made."""

    moves: tuple = ()
    done: int = 0
    ever: frozenset = frozenset()
    when: int = 0


@dataclass
class Model:
    """What one Companion, or one backup, should hold. Things are known by the step that made them."""

    ways: dict = field(default_factory=dict)
    seats: dict = field(default_factory=dict)
    """For each game: when it was seated, its players, and its pack."""
    same: set = field(default_factory=set)
    """Pairs of players who have been merged."""
    names: dict = field(default_factory=dict)
    removed: dict = field(default_factory=dict)
    packs: dict = field(default_factory=dict)
    """For each, the name of each set with when it was given."""
    dead_games: set = field(default_factory=set)
    """Games, and the moves that only a deleted way of playing one had."""
    dead_packs: set = field(default_factory=set)
    dead_sets: set = field(default_factory=set)

    def absorb(self, other):
        for game, ways in other.ways.items():
            self.ways[game] = self.ways.get(game, set()) | ways
        for ours, theirs in (
            (self.seats, other.seats),
            (self.names, other.names),
            (self.removed, other.removed),
        ):
            ours |= {key: max(value, ours.get(key, value)) for key, value in theirs.items()}
        for pack, sets in other.packs.items():
            ours = self.packs.setdefault(pack, {})
            ours |= {key: max(value, ours.get(key, value)) for key, value in sets.items()}
        self.same |= other.same
        self.dead_games |= other.dead_games
        self.dead_packs |= other.dead_packs
        self.dead_sets |= other.dead_sets

    def tidy(self):
        for game, ways in list(self.ways.items()):
            ways = {way for way in ways if self.dead_games.isdisjoint((game, *way.moves))}
            self.ways[game] = {
                way
                for way in ways
                if not any(
                    way.ever < each.ever or (way.ever == each.ever and way.when < each.when) for each in ways
                )
            }
            if not ways:
                del self.ways[game], self.seats[game]
        seated = {
            each for _, players, _ in self.seats.values() for who in players for each in self.group(who)
        }
        self.same = {pair for pair in self.same if pair[0] in seated}
        self.names, self.removed = (
            {who: fact for who, fact in facts.items() if who in seated}
            for facts in (self.names, self.removed)
        )
        self.packs = {
            pack: {each: name for each, name in sets.items() if each not in self.dead_sets}
            for pack, sets in self.packs.items()
            if pack not in self.dead_packs
        }
        return self

    def group(self, player):
        group = {player}
        for _ in self.same:
            group |= {each for pair in self.same if not group.isdisjoint(pair) for each in pair}
        return group

    def latest(self, facts, player):
        return max(facts.get(each, (0, False)) for each in self.group(player))[1]

    def view(self):
        games = Counter(
            (
                game,
                way.moves[: way.done],
                tuple(
                    (self.latest(self.names, who), self.latest(self.removed, who))
                    for who in self.seats[game][1]
                ),
            )
            for game, ways in self.ways.items()
            for way in ways
        )
        packs = {pack: {each: name for each, (_, name) in sets.items()} for pack, sets in self.packs.items()}
        return games, packs, len({min(self.group(who)) for who in self.names})


def word(kind, number):
    """Nothing else in a data folder looks like it."""
    return f"Q{kind}{number}z"


def number_in(text):
    return int(re.search(r"\d+", text)[0])


def packs_of(home):
    """Each is known by the length of its cards."""
    packs = [pack for pack in list_packs(home) if not pack.ours]
    known = {round(100 * (pack.manifest.size_mm[1] - 80)): pack for pack in packs}
    assert len(known) == len(packs) == len({pack.label for pack in packs}), "A pack is doubled"
    return known


def sets_of(pack):
    """Each is known by its one picture."""
    return {
        number_in(path.read_text()): name for name in pack.description.sets for [path] in [pack.faces[name]]
    }


def check(home, model):
    games = Counter()
    packs = packs_of(home)
    with closing(open_games(home, thorough=True)) as store:
        assert not store.damage
        for entry in store.history():
            match = Match(store, entry.id)
            game = number_in(match.notes["game"])
            players = tuple(
                (name.split()[0], profile(store, name).removed) for name in match.playthrough.header.players
            )
            games[game, tuple(int(move.at) for move in match.playthrough.moves), players] += 1
            if pack := packs.get(model.seats.get(game, [None] * 3)[2]):
                assert match.play_mode.pack == pack.name
        seen = {
            key: {each: pack.title(name) for each, name in sets_of(pack).items()}
            for key, pack in packs.items()
        }
        for found, due in zip((games, seen, len(store.roster().players)), model.view(), strict=True):
            assert found == due, f"{found}\n{due}"


def cut_short(work, fault):
    """Run `work` in a child, which calls `fault` before each use of a file. Returns whether it finished."""
    if not (child := os.fork()):
        try:
            sys.addaudithook(lambda event, details: event in DISK_EVENTS and fault(event, details))
            work()
        except CompanionError as error:
            os._exit(1 if "not finished" in str(error) else 2)
        except BaseException:
            os.write(2, traceback.format_exc().encode())
            os._exit(2)
        os._exit(0)
    ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert ending in (0, 1, -signal.SIGKILL)
    return ending == 0


def kill_after(events):
    left = count(events, -1)
    return lambda *_: next(left) or os.kill(os.getpid(), signal.SIGKILL)


def full_after(files, stick):
    left = count(files, -1)

    def fault(event, details):
        if not files:
            # SQLite opens its files unseen, so the kernel must refuse it.
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
        elif (
            event == "open"
            and str(details[0]).startswith(str(stick))
            and details[2] & os.O_CREAT
            and next(left) <= 0
        ):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return fault


class NotNow(Exception):
    """There is nothing to take this step on."""


def need(something):
    if not something:
        raise NotNow


class Households:
    """Each step is a method, which does the same to `home` and to `model`."""

    def __init__(self, folder, seed):
        self.folder, self.stick, self.chance = folder, folder / "stick", Random(seed)
        self.stick.mkdir()
        self.models = {GAMES.home(folder / name): Model() for name in "AB"}
        self.backups, self.last_whole, self.words = {}, {}, set()
        self.now, self.taken = 0, Counter()

    def run(self, steps):
        with patch("disk.stamps.time") as clock:
            clock.time_ns = lambda: self.now * 10**9
            while self.taken.total() < steps:
                self.step(
                    *self.chance.choices(list(STEPS), STEPS.values()), self.chance.choice(list(self.models))
                )
            self.restore_in_every_order()
            for step in ("back_up", "restore", "back_up"):
                for home in self.models:
                    self.step(step, home)
            first, second = self.models.values()
            assert first.view() == second.view()
        return self.taken

    def step(self, name, home):
        self.now += 1
        self.home, self.model = home, self.models[home]
        try:
            with closing(open_games(home)) as self.store:
                getattr(self, name)()
            self.taken[name] += 1
            # As the app does after each change, and when it starts.
            remove_leftovers(home)
            remove_unused_pictures(home)
            finish_erasing(home)
            check(home, self.model.tidy())
            assert not traces(home.root, *self.erased())
        except NotNow:
            pass
        except BaseException as error:
            error.add_note(f"Step {self.now}: {name} on {home.root.name}")
            raise

    def erased(self):
        games, packs, _ = self.model.view()
        kept = {word("game", game) for game, _, _ in games} | {
            name for *_, seats in games for name, _ in seats
        }
        kept |= {
            each for sets in packs.values() for key, name in sets.items() for each in (word("set", key), name)
        }
        return self.words - kept

    def new_word(self, kind, number=None):
        self.words.add(new := word(kind, number or self.now))
        return new

    def any_game(self):
        """Sets `match`, and returns the game and the way of it."""
        need(entries := self.store.history())
        self.match = Match(self.store, self.chance.choice(entries).id)
        game, saved = number_in(self.match.notes["game"]), self.store.load(self.match.id)
        moves = tuple(int(edit.moves[0].at) for edit in saved.edits)
        [way] = [way for way in self.model.ways[game] if way.moves == moves]
        return game, way

    def players(self):
        """Each by the name that is shown."""
        games = (Match(self.store, entry.id) for entry in self.store.history())
        seats = ((self.model.seats[number_in(match.notes["game"])][1], match.id) for match in games)
        roster = self.store.roster()
        return {
            roster.name(seated): who
            for players, game_id in seats
            for who, seated in zip(players, self.store.stored(game_id).head.players, strict=True)
        }

    def new_player(self, seat, taken):
        """Now and then with the name of somebody at the other Companion."""
        theirs = {
            name
            for model in self.models.values()
            if model is not self.model
            for _, name in model.names.values()
        }
        theirs = sorted(theirs - {name.split()[0] for name in taken})
        who = 10 * self.now + seat
        name = (
            self.chance.choice(theirs)
            if theirs and self.chance.random() < 0.2
            else self.new_word("name", who)
        )
        self.model.names[who] = self.now, name
        return name, who

    def begin(self):
        known = self.players()
        table = dict(self.chance.sample(sorted(known.items()), min(len(known), self.chance.randint(1, 3))))
        while len(table) < 3:
            table.update([self.new_player(len(table), {*known, *table})])
        pack = self.chance.choice([0, *packs_of(self.home)])
        play_mode = PlayMode(packs_of(self.home)[pack].name if pack else "cinderella")
        match = Match.begin(self.store, Header("cinderella", tuple(table)), play_mode)
        match.keep_notes({"game": self.new_word("game")})
        self.model.ways[self.now], self.model.seats[self.now] = (
            {Way()},
            (self.now, tuple(table.values()), pack),
        )

    def play(self):
        game, way = self.any_game()
        self.match.play(Adjust(0, 1, at=self.now))
        moves = *way.moves[: way.done], self.now
        self.model.ways[game].add(Way(moves, len(moves), way.ever | {self.now}, self.now))

    def undo(self):
        game, way = self.any_game()
        need(way.done)
        self.match.undo()
        self.model.ways[game].add(replace(way, done=way.done - 1, when=self.now))

    def reseat(self):
        game, _ = self.any_game()
        name, who = self.new_player(0, self.players())
        self.match.rename(0, name)
        _, players, pack = self.model.seats[game]
        self.model.seats[game] = self.now, (who, *players[1:]), pack

    def rename(self):
        need(players := self.players())
        old = self.chance.choice(sorted(players))
        rename_everywhere(self.store, old, new := self.new_word("name", 10 * self.now))
        self.model.names[players[old]], self.model.removed[players[old]] = (self.now, new), (self.now, False)

    def merge(self):
        players, games = self.players(), self.store.games_of
        pairs = [
            pair for pair in permutations(sorted(players), 2) if not set(games(pair[0])) & set(games(pair[1]))
        ]
        need(pairs)
        old, new = self.chance.choice(pairs)
        rename_everywhere(self.store, old, new)
        self.model.same.add((players[old], players[new]))
        self.model.names[players[new]] = self.now, new.split()[0]
        self.model.removed[players[new]] = self.now, False

    def remove(self):
        need(players := self.players())
        keep_profile(self.store, name := self.chance.choice(sorted(players)), removed=True)
        self.model.removed[players[name]] = self.now, True

    def delete(self):
        game, way = self.any_game()
        others = [each.ever for each in self.model.ways[game] - {way}]
        self.model.dead_games |= way.ever.difference(*others) if others else {game}
        self.model.ways[game].remove(way)
        self.store.delete(self.match.id)
        self.store.close()
        cut_short(lambda: back_up(self.home), kill_after(self.chance.randrange(40)))

    def new_pack(self):
        pack = pack_of_sets(self.home, free_label(self.chance.choice(("Animals", "Aux")), self.home))
        set_size(pack, (57, 80 + self.now / 100))
        self.model.packs[self.now] = {}

    def teach(self):
        need(packs := packs_of(self.home))
        add_set(packs[key := self.chance.choice(sorted(packs))], name := self.new_word("set"))
        self.model.packs[key][self.now] = self.now, name

    def any_set(self):
        packs = sorted(packs_of(self.home).items())
        sets = [(key, pack, each, name) for key, pack in packs for each, name in sets_of(pack).items()]
        need(sets)
        return self.chance.choice(sets)

    def name_set(self):
        key, pack, each, name = self.any_set()
        rename(pack, name, new := self.new_word("title"))
        self.model.packs[key][each] = self.now, new

    def remove_set(self):
        _, pack, each, name = self.any_set()
        set_groups(pack, [other for other in pack.description.sets if other != name])
        self.model.dead_sets.add(each)

    def delete_pack(self):
        need(packs := packs_of(self.home))
        pack = packs[key := self.chance.choice(sorted(packs))]
        delete_pack(pack.folder, pack.shelf)
        self.model.dead_packs.add(key)

    def back_up(self, fault=None):
        others = [path for path in self.stick.glob(f"{BACKUPS}/*") if self.backups[path.stem][0] != self.home]
        before = list(map(contents, others))
        self.store.close()
        if fault:
            finished = cut_short(lambda: save_backup(self.home, self.stick), fault)
        else:
            finished = not save_backup(self.home, self.stick).problems
        assert finished or fault
        folders = folders_in(self.stick / BACKUPS, GAMES.home())
        for folder in folders:
            self.backups.setdefault(folder.root.stem, (self.home, copy.deepcopy(self.model)))
        assert list(map(contents, others)) == before
        if finished:
            self.last_whole[self.home] = copy.deepcopy(self.model)
            [own] = [folder for folder in folders if folder.root not in others]
            assert not is_unfinished(own) and not traces(own.root, *self.erased())
        for last in self.last_whole.values():
            assert (
                self.restored(Model(), folders).view() == self.restored(copy.deepcopy(last), folders).view()
            )

    def killed_backup(self):
        self.back_up(kill_after(self.chance.randrange(self.chance.choice((40, 160)))))

    def full_stick(self):
        self.back_up(full_after(self.chance.randrange(8), self.stick))

    def restored(self, model, folders):
        """A folder that was cut short, or half cleared away, counts for the files that it has."""
        for folder in folders:
            whole = self.backups[folder.root.stem][1]
            part = replace(whole if folder.database.exists() else Model(), dead_sets=set())
            part.packs = {key: whole.packs[key] for key in packs_of(folder)}
            part.dead_sets = {each for each in whole.dead_sets if self.pack_of(each) in part.packs}
            part.dead_packs = whole.dead_packs if (folder.packs / DELETED).exists() else set()
            model.absorb(part)
        return model.tidy()

    def pack_of(self, each):
        return next(
            (key for _, model in self.backups.values() for key in model.packs if each in model.packs[key]),
            None,
        )

    def restore(self):
        need(folders := folders_in(self.stick / BACKUPS, GAMES.home()))
        self.store.close()
        assert len(restore_backup(self.home, self.stick).problems) == sum(map(is_unfinished, folders))
        self.restored(self.model, folders)
        assert restore_backup(self.home, self.stick).done[0].startswith("Nothing was")

    def killed_restore(self):
        need(folders_in(self.stick / BACKUPS, GAMES.home()))
        self.store.close()
        cut_short(lambda: restore_backup(self.home, self.stick), kill_after(self.chance.randrange(300)))
        self.restore()

    def recover(self):
        need(self.store.count())
        self.store.close()
        assert not recover(self.home).losses

    def restore_in_every_order(self):
        """On new Companions: from a stick that lists the folders in that order, and one folder at a time."""
        for home in self.models:
            self.step("killed_backup", home)
        folders = folders_in(self.stick / BACKUPS, GAMES.home())
        expected = self.restored(Model(), folders)
        for trial in range(3):
            self.chance.shuffle(folders)
            stick, at_once, in_turn = (self.folder / f"{name}-{trial}" for name in ("stick", "once", "turn"))
            stepwise = Model()
            for place, folder in enumerate(folders):
                shutil.copytree(folder.root, stick / BACKUPS / f"{9999 - place}{folder.root.name[4:]}")
                restore_backup(GAMES.home(in_turn), folder.root)
                self.restored(stepwise, [folder])
            restore_backup(GAMES.home(at_once), stick)
            check(GAMES.home(at_once), expected)
            check(GAMES.home(in_turn), stepwise)
            # Only a name may differ: a player who had no game for a while was erased, with any rename.
            assert (stepwise.ways, stepwise.packs) == (expected.ways, expected.packs)
