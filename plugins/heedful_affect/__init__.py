"""Reads the mood, intents and complexity of each message, locally, in English and Korean."""
