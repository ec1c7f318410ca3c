"""The referee of Families."""
