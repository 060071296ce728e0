"""Trains the weights of the affect plugin."""
