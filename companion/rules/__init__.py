"""What the rules of all games share. Rules are pure functions over immutable states."""
