class Refused(Exception):
    """The action is not possible now, and nothing was changed. The message is for the user."""
