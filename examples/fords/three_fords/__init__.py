"""Three Fords, a game for GM Portal."""
