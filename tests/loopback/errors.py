"""How the stand-in says no."""


class Refused(Exception):
    """An error response. It is a violation, the bot's own fault, unless the bot could not have known."""

    def __init__(self, status, code, message, violation=True):
        super().__init__(message)
        self.status, self.code, self.violation = status, code, violation


def require_valid(problems):
    if found := list(problems):
        raise Refused(400, 50035, "; ".join(found))
