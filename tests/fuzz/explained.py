"""The differences that have been reviewed, each with its reason."""

NO_DIFFERENCE = {"agree", "all refuse", "backends agree", "backends refuse"}


def explanation(verdict):
    return None
