"""The source of our pictures and sounds. `python -m art` draws them into `assets/`."""
