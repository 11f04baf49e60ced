from tests.channels.mock import outside  # noqa: F401
