"""What other sites show of a game: captions, the frame, the status picture and their codes."""
