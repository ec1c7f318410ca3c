"""`python -m art [PART...]` redraws the named parts, or all of them."""

import sys
from importlib import import_module

PARTS = ("cinderella", "misfitz", "theme", "sounds")


def main(parts: list[str]) -> None:
    for part in parts:
        if part not in PARTS:
            sys.exit(f"There is no part called {part}: choose from {', '.join(PARTS)}.")
    for part in parts or PARTS:
        print(f"Drawing {part}", file=sys.stderr)
        import_module(f"art.{part}").draw_all()


main(sys.argv[1:])
