"""The operator's pages, on Django's admin. They show no secret of any game or person."""
