"""Keys, scales, chords and numerals: a module for each type, and others named after it for what is done with it."""
