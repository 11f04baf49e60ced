"""A whole game or campaign in one file, for another portal."""
