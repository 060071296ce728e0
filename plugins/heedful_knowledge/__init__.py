"""Facts and the knowledge graph in conversation: answers, the prompt, `map` and `insights`."""
