"""The rules, a module for each subject. The first that gives a reading wins."""

from bot.commands.topics.ask.rules import chords, intervals, keys, moving, numerals, posttonal, scales, tasks

RULES = (
    *tasks.RULES,
    *keys.RULES,
    *scales.RULES,
    *chords.RULES,
    *intervals.RULES,
    *moving.RULES,
    *numerals.RULES,
    *posttonal.RULES,
)
