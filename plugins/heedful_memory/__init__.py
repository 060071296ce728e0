"""Recall: the `recall` and `remember` commands, memories in the prompt, and answers by quotation."""
