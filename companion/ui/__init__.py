"""The touchscreen. Kivy reads its surroundings when first imported, so they are set here."""

import os

os.environ["KIVY_NO_ARGS"] = "1"
os.environ["KIVY_NO_CONFIG"] = "1"
os.environ["KIVY_NO_FILELOG"] = "1"
os.environ["KIVY_LOG_MODE"] = "PYTHON"
# Probing for other providers slows the start.
os.environ.setdefault("KIVY_IMAGE", "sdl2")
os.environ.setdefault("KIVY_TEXT", "sdl2")
os.environ.setdefault("KIVY_WINDOW", "sdl2")
