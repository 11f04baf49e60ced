"""Reports and pictures made from events and scenes, and the offline commands. Needs no Django."""
