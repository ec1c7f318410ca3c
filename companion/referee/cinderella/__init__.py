"""Cinderella's referee: three of a kind before a seat are that seat's set."""

from companion.referee.cinderella.referee import CinderellaReferee

__all__ = ["CinderellaReferee"]
