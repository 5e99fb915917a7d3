"""The terminal: a prompt, one answer, or a batch."""
