from django.db import models


class KnownKey(models.Model):
    """A secret key that this site has run with."""

    fingerprint = models.CharField(max_length=64, unique=True)


class FirstAdminKey(models.Model):
    """While this row stands, the link that `serve` prints makes the first admin."""

    salt = models.CharField(max_length=32)
