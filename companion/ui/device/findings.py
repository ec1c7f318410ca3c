"""The doctor's checks from inside the app, which already holds the camera, the pins and the window."""

from kivy.graphics.opengl import GL_RENDERER, glGetString

from companion.device import checks
from companion.device.checks import Check
from companion.eye import EyeState
from companion.home import Home
from companion.settings import load_settings
from companion.ui.shell import Shell


def quick_checks(shell: Shell) -> list[Check]:
    """For the screen's thread."""
    eye = shell.own_eye
    if eye.state is EyeState.OFF:
        camera = checks.camera_off(eye.reason)
    elif eye.description:
        camera = Check("camera", f"{eye.description}.")
    else:
        camera = Check("camera", "It is starting.", "Wait a moment.")
    return [
        camera,
        checks.check_pins(shell.settings, shell.fittings),
        checks.check_sound(shell.fittings),
        checks.check_renderer(glGetString(GL_RENDERER).decode(), (int(shell.width), int(shell.height))),
    ]


def slow_checks(home: Home) -> list[Check]:
    """For any other thread."""
    return [
        checks.check_settings(load_settings(home.settings)),
        checks.check_storage(home),
        checks.check_temperature(),
        checks.check_speed(home),
    ]
