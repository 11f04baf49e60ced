"""What other sites show of a game, and the checks on its dice."""
