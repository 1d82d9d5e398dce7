"""Night orders, powers and advance orders."""
