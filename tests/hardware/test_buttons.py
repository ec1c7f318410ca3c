import pytest

from hardware.buttons import Buttons

BOUNCE = [0.001, 0.002, 0.003, 0.008]


@pytest.fixture(autouse=True)
def prompt_edges(pins, monkeypatch):
    """The mock pins stamp their edges by the real clock, which these tests do not run on."""
    monkeypatch.setattr(pins, "ticks_diff", lambda later, earlier: 0.0)


@pytest.fixture
def buttons(pins, clock):
    return Buttons((5, 6), 4, pins, clock=clock)


@pytest.fixture
def work(pins, clock):
    def contact(pin, *spells):
        """Close the contact, then open it, and so on, for these many seconds."""
        for turn, seconds in enumerate(spells):
            pins.pin(pin).drive_high() if turn % 2 else pins.pin(pin).drive_low()
            clock.sleep(seconds)

    return contact


def told(presses):
    return [(press.seat, press.long, round(press.at - 100, 2)) for press in presses]


def test_presses_arrive_once_in_order_with_their_seat_and_time(buttons, work):
    work(4, 0.1, 0.1)
    work(6, 0.1, 0.1)
    assert told(buttons.poll()) == [(None, False, 0), (1, False, 0.2)]
    assert buttons.poll() == []


def test_a_bounce_never_counts_twice(buttons, work):
    work(5, *BOUNCE, 0.1, 0.02, 0.03, *BOUNCE, 0.2)
    assert [press.seat for press in buttons.poll()] == [0]


def test_a_spike_on_the_wire_is_no_press(buttons, work):
    work(5, 0.002, 1)
    assert buttons.poll() == []


def test_three_bouncing_presses_are_three_even_if_the_screen_was_busy(buttons, work):
    for _ in range(3):
        work(5, *BOUNCE, 0.1, *BOUNCE, 0.272)
    assert told(buttons.poll()) == [(0, False, 0.01), (0, False, 0.41), (0, False, 0.81)]


def test_a_long_press_arrives_while_held_and_not_again(buttons, work, pins, clock):
    work(5, 0.5)
    assert buttons.poll() == []
    assert buttons.held == {0}
    clock.sleep(0.4)
    assert told(buttons.poll()) == [(0, True, 0)]
    pins.pin(5).drive_high()
    clock.sleep(1)
    assert buttons.poll() == []


def test_a_late_poll_does_not_make_a_short_press_long(buttons, work):
    work(5, 0.1, 5)
    work(6, 1, 5)
    assert [press.long for press in buttons.poll()] == [False, True]


def test_a_press_keeps_its_length_when_its_edges_are_delivered_late(buttons, work, pins, monkeypatch):
    lateness = iter([0.3, 0.2])
    monkeypatch.setattr(pins, "ticks_diff", lambda later, earlier: next(lateness))
    work(5, 0, 0)
    assert told(buttons.poll()) == [(0, False, -0.3)]


def test_buttons_wired_to_the_supply(pins, clock, work):
    buttons = Buttons((5,), None, pins, active_low=False, clock=clock)
    work(5, 1, 0.1, 0.1)
    assert told(buttons.poll()) == [(0, False, 1)]
