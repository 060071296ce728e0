"""A town of generative agents, each of them a Heedful agent."""
