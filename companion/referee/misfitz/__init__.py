"""Misfitz's referee: a new card, wherever it lies, is played by the seat on turn."""

from companion.referee.misfitz.referee import MisfitzReferee

__all__ = ["MisfitzReferee"]
