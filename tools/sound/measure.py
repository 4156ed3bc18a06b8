"""Decode the shipped sounds, and fail if one clips, clicks or hisses."""

import sys
from pathlib import Path

import numpy as np
import ogg
from dsp import RATE, Signal, decibels, loudness, peak

# Upper limits in dBFS; hiss is the share of energy above 10 kHz, in dB.
LIMITS = {"peak": -1.0, "ends": -60.0, "seam": -48.0, "dc": -60.0, "hiss": -40.0}
MOST_BYTES = 2_500_000
SHORTEST_LOOP = 60


def hiss(x: Signal) -> float:
    power = np.abs(np.fft.rfft(x, axis=0)) ** 2
    high = power[np.fft.rfftfreq(len(x), 1 / RATE) > 10_000].sum()
    return float(np.sqrt(high / max(power.sum(), 1e-18)))


def seam(x: Signal) -> float:
    """How far the samples at the join stray from the slope that leads to them."""
    return peak(np.diff(np.concatenate([x[-2:], x[:2]]), 2, axis=0))


def figures(x: Signal, loop: bool) -> dict[str, float]:
    found = {"peak": peak(x), "dc": peak(x.mean(axis=0)), "hiss": hiss(x)}
    if loop:
        found["seam"] = seam(x)
    else:
        found["ends"] = peak(x[[0, -1]])
    return {key: decibels(value) for key, value in found.items()}


def row(name: str, start: str, found: dict[str, float]) -> str:
    cells = (f"{found[key]:7.1f}" if key in found else f"{'-':>7}" for key in LIMITS)
    return f"{name:15}{start:>14}{''.join(cells)}"


def main(folder: Path = ogg.FOLDER) -> int:
    paths = sorted(folder.glob("*.ogg"))
    faults = [] if paths else [f"no sounds in {folder}"]
    worst: dict[str, float] = {}
    print(f"{'dB':15}{'secs':>7}{'loud':>7}" + "".join(f"{key:>7}" for key in LIMITS))
    for path in paths:
        name = path.stem
        loop = name.startswith("music-")
        x, rate = ogg.read(path)
        found = figures(x, loop)
        level = loudness(x, 3) if loop else loudness(x)
        print(row(name, f"{len(x) / rate:7.2f}{level:7.1f}", found))
        for key, value in found.items():
            worst[key] = max(value, worst.get(key, value))
            if value > LIMITS[key]:
                faults.append(f"{name}: {key} is {value:.1f} dB, over {LIMITS[key]}")
        if (rate, x.shape[1]) != (RATE, 2 if loop else 1):
            faults.append(f"{name}: {x.shape[1]} channels at {rate} Hz")
        if loop and len(x) < SHORTEST_LOOP * rate:
            faults.append(f"{name}: shorter than {SHORTEST_LOOP} s")
    size = sum(path.stat().st_size for path in paths)
    if size > MOST_BYTES:
        faults.append(f"{size:,} bytes in all, over {MOST_BYTES:,}")
    print(row("worst", "", worst), row("limit", "", LIMITS), sep="\n")
    print(f"{len(paths)} files, {size:,} bytes")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
