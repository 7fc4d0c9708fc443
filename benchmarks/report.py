"""Measure the cases of each benchmark, and print them as a Markdown table."""

import os
import platform
from importlib import import_module
from pathlib import Path

from harness import Figure, Measured, Race, measure

Row = tuple[str, str, str, str, str, str]


def report(names: list[str], only: str = "") -> bool:
    """Whether every target was met and every answer agreed."""
    print(f"Python {platform.python_version()}, {platform.system()}, {_processor()}, {os.cpu_count()} cores\n")
    print("| Work | Ours | Peer | Ratio | Target | Result |\n|---|---|---|---|---|---|", flush=True)
    results = []
    for name in names:
        for position, case in enumerate(import_module(name).cases()):
            if only.casefold() in case.work.casefold():
                ours = measure(name, position, None, case.timeout)
                if isinstance(case, Figure):
                    row = figure_row(case, ours)
                else:
                    row = race_row(
                        case, ours, {peer: measure(name, position, peer, case.timeout) for peer in case.peers}
                    )
                print("|", " | ".join(cell.replace("|", "\\|") for cell in row), "|", flush=True)
                results.append(row[-1])
    return all(result in ("met", "") for result in results)


def figure_row(case: Figure, ours: Measured) -> Row:
    bounds = (("≤", case.at_most), ("≥", case.at_least))
    target = ", ".join(f"{sign} {bound:g} {case.unit}" for sign, bound in bounds if bound is not None)
    if ours.value is None:
        return case.work, ours.failure, "", "", target, "failed"
    met = (case.at_most is None or ours.value <= case.at_most) and (
        case.at_least is None or ours.value >= case.at_least
    )
    return case.work, f"{_digits(ours.value)} {case.unit}", "", "", target, _verdict(met) if target else ""


def race_row(case: Race, ours: Measured, peers: dict[str, Measured]) -> Row:
    targets = [f"{case.times:g}×"] if case.times else []
    target = ", ".join(targets + ([f"≤ {_duration(case.seconds)}"] if case.seconds else []))
    theirs = "; ".join(f"{name} {_shown(peer)}" for name, peer in peers.items())
    if ours.value is None:
        return case.work, ours.failure, theirs, "", target, "failed"
    answered = {name: peer for name, peer in peers.items() if peer.value is not None}
    ratio = min((peer.value / ours.value for peer in answered.values()), default=None)
    if differing := [name for name, peer in answered.items() if not case.agree(ours.answer, peer.answer)]:
        result = f"answer differs from {', '.join(differing)}"
    elif case.times and ratio is None:
        result = "no peer answered"
    else:
        met = (not case.times or ratio >= case.times) and (not case.seconds or ours.value <= case.seconds)
        result = _verdict(met) if target else ""
    return case.work, _shown(ours), theirs, f"{_digits(ratio)}×" if ratio else "", target, result


def _verdict(met: bool) -> str:
    return "met" if met else "missed"


def _shown(measured: Measured) -> str:
    return f"({measured.failure})" if measured.value is None else _duration(measured.value)


def _duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{_digits(seconds * scale)} {unit}"


def _digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())
