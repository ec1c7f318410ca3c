import pytest
from gpiozero import LED

from hardware.lights import SeatLeds, TurnLights

PINS = (17, 27, 22)


@pytest.fixture
def lights(pins):
    lights = TurnLights(SeatLeds(PINS, pins))
    lights.seats = 4
    return lights


def wired(pins):
    return [pins.pin(pin).state for pin in PINS]


def lit(lights, now):
    lights.tick(now)
    return [seat for seat, level in enumerate(lights.levels) if level > 0]


def test_a_steady_light_stays_and_moves_with_the_turn(lights, pins):
    lights.steady(1)
    assert lit(lights, 0) == lit(lights, 9999) == [1]
    assert wired(pins) == [0, 1, 0]
    lights.steady(2)
    assert wired(pins) == [0, 0, 1]
    lights.off()
    assert wired(pins) == [0, 0, 0]


def test_a_seat_beyond_the_leds_lights_on_screen_alone(lights, pins):
    lights.steady(11)
    assert lit(lights, 0) == [11]
    assert wired(pins) == [0, 0, 0]


def test_a_shown_light_fades_out(lights):
    lights.show_then_fade(0)
    levels = [lights.tick(50 + second) or lights.levels[0] for second in range(7)]
    assert levels == [1, 1, 1, 1, 0.5, 0, 0]


def test_a_question_blinks_those_playing_and_then_gives_the_turn_back(lights):
    lights.steady(2)
    lights.blink()
    assert [lit(lights, now) for now in (0, 0.5, 0.9)] == [[0, 1, 2, 3], [], [0, 1, 2, 3]]
    lights.blink([1])
    assert [lit(lights, now) for now in (1.0, 1.3)] == [[1], []]
    lights.stop_blinking()
    assert lit(lights, 1.4) == [2]


def test_the_next_player_is_lit_at_once_beside_a_flourish(lights):
    lights.flourish(0)
    lights.show_then_fade(1)
    assert [lit(lights, now) for now in (0, 0.25, 0.5, 1.6)] == [[0, 1], [1], [0, 1], [1]]


def test_a_flourish_shows_on_the_seat_whose_turn_it_is_until_calmed(lights):
    lights.steady(0)
    lights.flourish(0)
    assert [lit(lights, now) for now in (0, 0.25)] == [[0], []]
    lights.calm()
    assert lights.levels[0] == 1


def test_a_celebration_runs_round_the_table_and_ends_on_the_winners(lights):
    lights.celebrate([1, 3])
    seen = [lit(lights, tenth / 10) for tenth in range(70)]
    assert {seat for seats in seen[:20] for seat in seats} == {0, 1, 2, 3}
    assert {seat for seats in seen[20:] for seat in seats} == {1, 3}
    assert seen[-1] == []


def test_trying_a_light_out_leaves_the_games_light_as_it_was(lights):
    lights.steady(0)
    lights.try_out(2)
    assert lit(lights, 0) == [2]
    lights.try_out(None)
    assert lit(lights, 1) == [0]


def test_active_low_wiring_and_brightness(pins):
    lights = TurnLights(SeatLeds(PINS, pins, active_low=True, brightness=0.4))
    lights.steady(0)
    assert wired(pins) == pytest.approx([0.6, 1, 1])


def test_the_leds_go_dark_on_exit_and_free_their_pins(lights, pins):
    lights.steady(0)
    lights.close()
    lights.steady(1)
    assert wired(pins) == [0, 0, 0]
    assert pins.pin(17).function == "input"


def test_a_busy_pin_is_named_and_the_other_leds_work(pins):
    with LED(27, pin_factory=pins):
        leds = SeatLeds(PINS, pins)
        TurnLights(leds).steady(2)
        assert leds.problems == ["GPIO 27 is in use by another program."]
        assert wired(pins) == [0, 0, 1]
