"""Any game's life in the database: its people, turns, clock and quotas. It has no pages."""
