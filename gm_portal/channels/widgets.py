"""What the forms that take an address or a key share."""

VERBATIM = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
"""Attributes that keep a browser from changing a secret, storing it or sending it to be checked."""
