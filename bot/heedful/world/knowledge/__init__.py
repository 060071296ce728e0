"""What the agent has drawn from its memories: entities, facts, the graph that they make, and insights.

Only what each message said is stored. Counts, aliases and which fact is current are worked out on reading, from the
rows in scope, so nothing said elsewhere shows through and forgetting a message undoes all that it caused.
"""
