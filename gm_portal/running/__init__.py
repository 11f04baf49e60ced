"""The GM's pages: starting a game, reviewing a turn, and the last word on it."""
