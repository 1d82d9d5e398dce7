"""Thin views: check access, call an action or a query, render."""
