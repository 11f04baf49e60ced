"""Deadlines: setting them, moving them, and what happens when one passes."""
