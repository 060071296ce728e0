"""Claude: the client, its budgets, the prompt and the tool loop."""
