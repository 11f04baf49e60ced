"""Messages to members, by e-mail and through messengers."""
