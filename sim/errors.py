"""The one error that users are meant to see."""


class Refusal(Exception):
    """Bad input. The message says what is wrong, where, and how to mend it. Nothing was changed."""
