"""What the camera sees, and setting up the table on it."""
