"""What the agent means to do, and when it follows up."""
