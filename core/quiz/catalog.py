"""Every topic and skill."""

from core.quiz.skill import Skill, Topic
from core.quiz.topics import ear_intervals, intervals, keys

TOPICS: tuple[Topic, ...] = (keys.TOPIC, intervals.TOPIC, ear_intervals.TOPIC)
SKILLS: dict[str, Skill] = {skill.id: skill for topic in TOPICS for skill in topic.skills}
_TOPIC_OF = {skill.id: topic for topic in TOPICS for skill in topic.skills}


def topic_of(skill: str) -> Topic:
    return _TOPIC_OF[skill]
