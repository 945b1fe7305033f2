"""Markdown tables, printed a row at a time so that a long run shows its progress."""

from typing import NamedTuple


class Figure(NamedTuple):
    value: float
    unit: str = "s"

    def __str__(self) -> str:
        value, unit = self
        if unit == "s" and value < 1:
            value, unit = value * 1e3, "ms"
        return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def comparisons(title: str) -> None:
    heading(title, "work", "synonymy", "against", "ratio", "target", "met")


def at_least(work: str, ours: Figure, name: str, theirs: Figure, times: float) -> None:
    """A row whose target is a speed-up. Either figure is a time or a rate."""
    speed = theirs.value / ours.value if ours.unit == "s" else ours.value / theirs.value
    met = "yes" if speed >= times else "no"
    row(work, ours, f"{name} {theirs}", f"{speed:.2f} x as fast", f"at least {times:.2g}", met)


def at_most(work: str, ours: Figure, name: str, theirs: Figure, times: float) -> None:
    """A row whose target is a cost relative to another."""
    cost = ours.value / theirs.value
    met = "yes" if cost <= times else "no"
    row(work, ours, f"{name} {theirs}", f"{cost:.2f} x as much", f"at most {times:.2g}", met)
