"""What a player does: joining, giving orders, the sandbox, practice, and their own link."""
