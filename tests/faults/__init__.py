"""What goes wrong around the real program, and how it comes through. docs/faults.md has the table."""
