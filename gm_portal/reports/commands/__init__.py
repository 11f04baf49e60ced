"""Commands that need no database and no Django: each module has `main(argv) -> int`."""
