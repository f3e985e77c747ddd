"""Failures that end bench/run with one message and no traceback."""


class BenchError(Exception):
    """Something failed. The message says what."""

    status = 1


class UsageError(BenchError):
    """The command line asks for something impossible."""

    status = 2
