"""Loading a module's layout."""

from pathlib import Path

from kivy import kivy_data_dir
from kivy.factory import Factory
from kivy.lang import Builder, global_idmap

from companion.ui import theme

global_idmap["theme"] = theme
# Kivy finds layouts and classes by name, and has a grey Button and a Screen of its own.
Builder.unload_file(str(Path(kivy_data_dir) / "style.kv"))
Factory.unregister("Button", "Screen")


def load_layout(module_file: str) -> None:
    """Load the .kv file that lies beside a module. `theme` is known in it."""
    Builder.load_file(str(Path(module_file).with_suffix(".kv")))
