"""Print and play: our packs or an owner's, and what goes with them, as a PDF."""
