"""Misfitz's referee: it works out each move from the cards, the arms, the reserve and the pool."""
