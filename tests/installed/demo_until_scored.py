"""Runs `companion demo` in its real window until the camera has scored, and prints the record so far."""

import sys

if __name__ == "__main__":
    # First, as it sets Kivy's surroundings.
    import companion.ui  # noqa: F401

    # isort: split
    from kivy.base import EventLoop, stopTouchApp
    from kivy.clock import Clock

    from companion.cli import main
    from companion.data.record import record_text

    def stop_once_scored(_elapsed):
        for shell in EventLoop.window.children:
            controller = getattr(shell, "controller", None)
            if controller and any(move.by == "camera" for move in controller.match.playthrough.moves):
                print(record_text(controller.match.playthrough), end="")
                stopTouchApp()

    Clock.schedule_interval(stop_once_scored, 0.1)
    sys.argv[1:] = ["demo"]
    main()
