"""The commands that every installation needs: help, watch and usage, and the welcome."""
