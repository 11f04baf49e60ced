"""All that talks to forums and messengers: notices, posting, and reading pasted threads."""
