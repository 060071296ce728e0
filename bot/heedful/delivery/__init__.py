"""Getting words to people: the outbox, the courier that empties it, scheduled jobs, and the timer for all three."""
