"""The camera and vision, in a process of their own, and the set-up of the table that they watch."""
