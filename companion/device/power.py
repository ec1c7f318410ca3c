"""Switching the computer off."""

from companion.device.programs import run


def power_off() -> None:
    """The installer's polkit rule lets the service user ask this of systemd."""
    run(
        "The computer cannot be shut down from here", "systemctl", "--no-ask-password", "poweroff", timeout=15
    )
