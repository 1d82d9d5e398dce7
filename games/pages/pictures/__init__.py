"""Pictures: serving them, adding one to a post, a profile, and a host's art."""
