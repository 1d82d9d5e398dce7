"""Production settings, but for a hash that would cost each of a table's logins half a second."""

from mafiasite.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
