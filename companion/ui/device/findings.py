"""The doctor's checks from inside the app, which already holds the camera, the pins and the window."""

from kivy.graphics.opengl import GL_RENDERER, glGetString

from companion.data.home import Home
from companion.data.settings import load_settings
from companion.device import checks
from companion.device.checks import Check
from companion.ui.host import Host
from companion.vision_process import CameraState


def quick_checks(shell: Host) -> list[Check]:
    """For the screen's thread."""
    vision = shell.real_vision
    if vision.state is CameraState.OFF:
        camera = checks.camera_off(vision.reason)
    elif vision.description:
        camera = Check("camera", f"{vision.description}.")
    else:
        camera = Check("camera", "It is starting.", "Wait a moment.")
    return [
        camera,
        checks.check_pins(shell.settings, shell.peripherals),
        checks.check_sound(shell.peripherals),
        checks.check_voice(shell.peripherals.sound.voice, shell.settings),
        checks.check_renderer(glGetString(GL_RENDERER).decode(), (int(shell.size[0]), int(shell.size[1]))),
    ]


def slow_checks(home: Home) -> list[Check]:
    """For any other thread."""
    return [
        checks.check_settings(load_settings(home.settings)),
        checks.check_storage(home),
        checks.check_temperature(),
        checks.check_speed(home),
    ]
