"""What an operator watches: logs, health and metrics. None of them holds anything that people said."""
