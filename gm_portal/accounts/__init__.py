"""Signing up and in, invitations to the portal, and a user's preferences."""
