"""Our card art, theme, fonts and sounds."""

from pathlib import Path

ASSETS = Path(__file__).parent
