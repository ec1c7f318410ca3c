"""A game at the table: its referee, joined to the camera or a film, and to the voice, lights and buttons."""
