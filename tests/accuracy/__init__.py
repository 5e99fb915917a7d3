"""Accuracy on public corpora, which are not part of the project. Every module has a `run(data)`."""
