"""The catalog, dispatch, and a module for each command."""
