"""Who takes part in a game, their secret links, and the game's settings."""
