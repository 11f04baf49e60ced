"""The player's table: giving orders, odds, the sandbox and practice games, for any ruleset."""
