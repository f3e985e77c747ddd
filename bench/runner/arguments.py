"""Conventions that every subcommand's arguments follow."""

import argparse
from collections.abc import Callable, Sequence
from typing import NoReturn

from .errors import UsageError


class Parser(argparse.ArgumentParser):
    def __init__(self, name: str, description: str) -> None:
        super().__init__(prog=name, description=description, allow_abbrev=False,
                         formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of at least 1")
    return int(text)


def some_of(choices: Sequence[str]) -> Callable[[str], list[str]]:
    """The type of a colon-separated selection."""
    def parse(text: str) -> list[str]:
        chosen = list(dict.fromkeys(text.split(":")))
        for name in chosen:
            if name not in choices:
                raise argparse.ArgumentTypeError(f"'{name}' is not one of {':'.join(choices)}")
        return chosen
    return parse
