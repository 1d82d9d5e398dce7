"""Logging in through Discord or an OpenID Connect provider."""
