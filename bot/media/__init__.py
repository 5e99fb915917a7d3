"""Pictures and sound, and the worker processes that make them. Importing this loads nothing heavy."""
