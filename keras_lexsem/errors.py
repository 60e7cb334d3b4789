"""The errors that a user can mend."""


class LexsemError(Exception):
    """A mistake in the input or the set-up. Its message is one line that names the cause."""


class UnavailableError(LexsemError):
    """A data set or a source of vectors cannot be had here, so a stand-in may take its place."""


class NoVectorsError(LexsemError):
    """A source has a vector for none, or too few, of the words that are needed."""


class DivergedError(LexsemError):
    """Training gave numbers that are not finite."""


class WorkerLostError(LexsemError):
    """Every worker that was given a run died."""
