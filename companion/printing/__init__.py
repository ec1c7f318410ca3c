"""Print and play: our packs or an owner's, and what goes with them, as a PDF."""

from companion.printing.document import write_pdf
from companion.printing.layout import CARD_SIZE, Paper

__all__ = ["CARD_SIZE", "Paper", "write_pdf"]
