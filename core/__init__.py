"""Pure music theory: synchronous, deterministic, with no I/O."""
