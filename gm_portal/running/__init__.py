"""What a GM does: starting a game, reviewing and correcting turns, its people and settings."""
