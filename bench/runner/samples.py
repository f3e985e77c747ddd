"""Repeated measurements: their order, and their median and range."""

import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

Subject = TypeVar("Subject")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Spread:
    median: float
    low: float
    high: float

    @staticmethod
    def of(values: Iterable[float]) -> "Spread":
        ordered = sorted(values)
        return Spread(statistics.median(ordered), ordered[0], ordered[-1])

    @staticmethod
    def of_ratios(tops: Iterable[float], bottoms: Iterable[float]) -> "Spread":
        """Pairs the measurements of each repeat, so that slow drift cancels."""
        return Spread.of(top / bottom for top, bottom in zip(tops, bottoms, strict=True))

    def text(self, show: Callable[[float], str]) -> str:
        if self.low == self.high:
            return show(self.median)
        return f"{show(self.median)} ({show(self.low)} to {show(self.high)})"


def interleaved(subjects: Sequence[Subject], repeats: int) -> list[Subject]:
    """Each subject once, then each again, every time starting one further on."""
    return [subjects[(repeat + index) % len(subjects)]
            for repeat in range(repeats) for index in range(len(subjects))]


def side_by_side(subjects: Sequence[Subject], repeats: int,
                 measure: Callable[[Subject], Result]) -> dict[Subject, list[Result]]:
    results: dict[Subject, list[Result]] = {subject: [] for subject in subjects}
    for subject in interleaved(subjects, repeats):
        results[subject].append(measure(subject))
    return results
