"""What the agent knows: memories, entities and facts, and how they are found again."""
