"""Text to musical values. A reader consumes all its input or raises `InputError`."""
