"""Breaks deadlines into steps, plans the day, briefs in the morning, and keeps a channel's board of promises."""
