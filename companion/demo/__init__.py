"""The simulated table and its players."""
