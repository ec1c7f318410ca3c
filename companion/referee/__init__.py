"""Referees: they turn what lies on the table, and what players press, into moves or questions."""
