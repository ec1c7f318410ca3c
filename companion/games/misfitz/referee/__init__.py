"""Misfitz's referee: a new card, wherever it lies, is played by the seat on turn."""
