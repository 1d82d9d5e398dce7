"""What a role does without an order: on being dealt, on being visited, and on dying."""
