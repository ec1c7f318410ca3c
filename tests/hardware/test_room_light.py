import numpy as np
import pytest

from hardware.room_light import RoomLight

TABLE = np.full((432, 768, 3), 100, np.uint8)


def changes(pictures):
    room = RoomLight(TABLE)
    return any(room.has_changed(frame / 10, picture) for frame, picture in enumerate(pictures))


@pytest.mark.parametrize("colour", [(60, 60, 60), (150, 150, 150), (65, 100, 115)])
def test_a_darker_brighter_or_warmer_room_is_a_change(colour):
    assert changes([np.full_like(TABLE, colour)] * 30)


def test_cards_over_a_third_of_the_table_are_not():
    covered = TABLE.copy()
    covered[:, :256] = 240
    assert not changes([covered] * 30)


def test_nor_is_a_passing_shadow_or_a_light_that_is_still_moving():
    assert not changes(([TABLE // 2] * 15 + [TABLE]) * 3)
    assert not changes([np.full_like(TABLE, grey) for grey in range(70, 20, -1)])
