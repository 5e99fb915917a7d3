"""Writes docs/commands.md from the catalog: `make docs`."""

from itertools import groupby
from pathlib import Path

from bot.commands import catalog

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

<!-- Generated from the catalog by `make docs`. Edit the command, not this page. -->

Every command takes one line of free text, on Discord and in the [terminal](terminal.md), which also lists the JSON
fields. [Conventions](conventions.md) says how text that could mean two things is read.
"""


def escaped(text):
    return "".join(f"\\{char}" if char in "*_<|" else char for char in text)


def section(command):
    facts = [f"Reads at most {command.option.limit:,} characters."]
    if command.aliases:
        facts.append(f"Typed as text, it also answers to {', '.join(f'`{name}`' for name in command.aliases)}.")
    examples = "\n".join(map(command.line, command.examples))
    paragraphs = [f"{escaped(command.summary)}.", f"```text\n{examples}\n```", *map(escaped, command.details)]
    return "\n\n".join([f"### /{command.name}", *paragraphs, " ".join(facts)])


def reference():
    commands = catalog.commands()
    rows = [f"| [`/{command.name}`](#{command.name}) | {escaped(command.summary)} |" for command in commands]
    parts = [INTRODUCTION.rstrip(), "\n".join(["| Command | What it does |", "|---|---|", *rows])]
    for group, members in groupby(commands, key=lambda command: command.group):
        parts += [f"## {group}", *map(section, members)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
