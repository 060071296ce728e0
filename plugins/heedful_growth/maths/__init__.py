"""The mathematics of growth, as pure functions and frozen values."""
