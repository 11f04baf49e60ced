"""Importing BattleScribe files into the library."""
