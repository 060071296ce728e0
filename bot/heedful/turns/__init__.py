"""The steps of a turn, in the order that `agent.py` takes them: door, perception, intake, acting."""
