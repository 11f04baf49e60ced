"""The product's settings, for a real portal that should not spend its time on hashing passwords."""

from gm_portal.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
