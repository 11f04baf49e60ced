"""What everyone looks at: the live game, published results, history, rules and embeds."""
