"""Cinderella's referee: three of a kind before a seat are that seat's set."""
