"""The goals that the agent forms by itself, how they steer a reply, and the `status` and `why` commands."""
