"""Each GM's ship classes and unit types."""
