"""Sets of skills for a course or an exam. None is endorsed by an exam board."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Preset:
    name: str  # as it is typed
    title: str
    skills: tuple[str, ...]
    aliases: tuple[str, ...] = ()


PRESETS: tuple[Preset, ...] = ()
