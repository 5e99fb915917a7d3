"""The commands and the front ends that serve them. Nothing here is a public Python interface."""
