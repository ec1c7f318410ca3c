"""Where the files that tests share are."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "tests" / "examples"
"""Records of games, each beside its score."""
