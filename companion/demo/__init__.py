"""A simulated table with simulated players, seen by the app only through a camera and buttons."""
