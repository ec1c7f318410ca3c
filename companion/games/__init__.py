"""A folder for each game, with all that is its own. `cli/installed.py` lists them."""
