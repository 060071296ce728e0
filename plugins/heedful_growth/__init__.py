"""Growth: five stats earned from real outcomes, and experiments on policies."""
