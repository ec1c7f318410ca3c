"""The app: rules, referees, store, packs, screens and commands."""
