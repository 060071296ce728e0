"""Coaching: a chain, graph or tree of thought, at the depth that the message needs."""
