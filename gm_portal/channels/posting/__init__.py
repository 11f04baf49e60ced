"""Reports sent to a game's forum thread or chat."""
