"""Short stretches of the hard table, on our own art, through the real watcher and referee."""

from collections import Counter
from dataclasses import replace

import pytest

from companion.cli.installed import GAMES
from companion.demo.scene import Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import fan
from companion.packs import open_pack
from companion.play.headless_game import HeadlessGame
from companion.rules.moves import Header
from tests.benchmarks.hard_table_films import OVERHEAD
from tests.benchmarks.hard_table_troubles import Spell, Troubles
from vision.cards import Recogniser
from vision.layout import Layout

SETS = "palace", "clock", "coach", "bruno"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cloth", "spells"),
    [
        ("gingham", {"held fan": 4, "elbow": 7}),
        ("floral", {"held fan": 4, "glare": 7, "one lamp off": 3}),
        ("gingham", {"bump": 0.4, "flicker": 7, "shadow": 4}),
    ],
)
def test_troubles_between_two_sets_bring_no_other_move_and_no_question(home, cloth, spells):
    faces = {face: paths for face, paths in open_pack("cinderella", home).faces.items() if face in SETS}
    table = SimulatedTable(faces, setting=Setting(cloth=cloth, corners=OVERHEAD, softness=0.7, noise=3))
    troubles = Troubles(table, Counter(SETS[2:] * 3), seed=1, kinds=tuple(spells))
    troubles.spells = {kind: Spell(3, 3 + seconds, seed=2) for kind, seconds in spells.items()}
    start = GAMES.rules.begin(Header("cinderella", ("Ann", "Bo", "Cy", "Di")))
    headless = HeadlessGame(
        GAMES[start.rules.name],
        start,
        Recogniser.learn(faces),
        layout=Layout(OVERHEAD),
        card_size=table.card_size,
    )
    table.wait(0.6)
    table.lay(0, fan("palace", 0.5, 0.85), rest=5)
    table.lay(1, fan("clock", 0.08, 0.5, 90), rest=2)
    disturbed = 0
    for at, scene in table.scenes():
        spoilt = troubles.spoil(at, scene)
        disturbed += replace(spoilt, corners=scene.corners) != scene
        headless.see(table.painter.frame(at, spoilt))
        assert headless.referee.question is None
    assert disturbed >= 40
    assert [(move.seat, move.set) for move in headless.match.playthrough.moves] == [
        (0, "palace"),
        (1, "clock"),
    ]
