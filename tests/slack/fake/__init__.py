"""A Slack on loopback. Its rules are written from Slack's documentation, and use nothing of the adapter's."""
