"""The pages and buttons of odds and practice games."""
