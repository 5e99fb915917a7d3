"""One module for each command, named after it and defining `COMMAND`. The catalog finds it by that name."""
