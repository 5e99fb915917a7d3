"""A typed line, split into a command's name and its text."""

import re

_LINE = re.compile(r"[\s`\ufeff\u200b]*/?\s*([^\s`:]*):?[^\S\n]?\n?(.*)", re.DOTALL)


def split_line(line: str) -> tuple[str, str]:
    """The slash is optional. The text keeps its indentation, since a chart's chords stand over its words."""
    match = _LINE.match(line)
    assert match is not None
    name, text = match.groups()
    return name, text.rstrip().rstrip("`") if line.lstrip().startswith("`") else text.rstrip()
