"""Voices. Pitched ones take a frequency and the seconds for which they ring."""

from collections.abc import Callable

import numpy as np
from dsp import Signal, fade, mix, noise, oscillator, times

Voice = Callable[[float, float], Signal]
# Frequency ratio, level, and how much faster than the note it dies.
Mode = tuple[float, float, float]


def struck(f: float, seconds: float, attack: float, *modes: Mode) -> Signal:
    t = times(seconds)
    out = np.zeros(len(t))
    for ratio, level, damping in modes:
        pitch = f * ratio
        if pitch < 9000:
            # High partials are rolled off so that high notes stay sweet.
            soft = level / (1 + (pitch / 5000) ** 4)
            decay = np.exp(-5 * damping * t / seconds)
            out += soft * np.sin(2 * np.pi * pitch * t) * decay
    return fade(out, attack, seconds / 4)


def marimba(f: float, seconds: float) -> Signal:
    modes = (1, 1, 1), (2, 0.08, 2), (4, 0.36, 3.5), (9.9, 0.1, 9)
    return struck(f, seconds, 0.002, *modes)


def kalimba(f: float, seconds: float) -> Signal:
    modes = (1, 1, 1), (2, 0.22, 1.8), (3, 0.08, 3), (5.95, 0.22, 9)
    return struck(f, seconds, 0.002, *modes)


def glockenspiel(f: float, seconds: float) -> Signal:
    # The second mode beats slowly against the first, which makes the shimmer.
    modes = (1, 0.8, 1), (1.002, 0.2, 1), (2.76, 0.22, 4), (5.4, 0.1, 8)
    return struck(f, seconds, 0.0015, *modes)


def pluck(f: float, seconds: float) -> Signal:
    """A nylon string, plucked a fifth of the way along."""
    modes = [
        (n, 1.2 * float(np.sin(n * np.pi / 5)) / n**1.4, 0.6 + 0.4 * n)
        for n in range(1, 10)
    ]
    return struck(f, seconds, 0.003, *modes)


def bass(f: float, seconds: float) -> Signal:
    # The overtones carry the line on a phone, which cannot play the fundamental.
    modes = (1, 0.8, 0.4), (2, 0.5, 0.6), (3, 0.25, 0.9), (4, 0.14, 1.3), (5, 0.06, 2)
    return struck(f, seconds, 0.008, *modes)


def wood(f: float, seconds: float) -> Signal:
    return struck(f, seconds, 0.001, (1, 1, 1), (2.4, 0.4, 1.8), (4.1, 0.15, 3))


def ocarina(f: float, seconds: float) -> Signal:
    t = times(seconds)
    vibrato = 0.004 * np.sin(2 * np.pi * 5.2 * t) * np.minimum(t / 0.5, 1)
    tone = oscillator(f * (1 + vibrato), (1, 0.2, 0.11, 0.03))
    return fade(0.55 * tone * np.exp(-0.45 * t), 0.04, min(0.16, seconds / 2))


def pad(f: float, seconds: float) -> Signal:
    steady = np.full(len(times(seconds)), f)
    tone = oscillator(steady, (0.6, 0.2, 0.08))
    for detune in (0.997, 1.0035):
        tone += oscillator(steady * detune, (0.17, 0.09, 0.05, 0.02))
    return fade(tone, seconds / 4, seconds / 3)


def bubble(f: float, seconds: float) -> Signal:
    """Scoops up and settles at once, so the pitch that is heard is `f`."""
    t = times(seconds)
    tone = oscillator(f * (1 - 0.55 * np.exp(-t / 0.005)), (1, 0.12))
    return fade(tone * np.exp(-5 * t / seconds), 0.003, seconds / 4)


def drum(f: float, seconds: float) -> Signal:
    t = times(seconds)
    tone = oscillator(f * (1 + 1.6 * np.exp(-t / 0.016)), (1, 0.35, 0.14))
    return fade(tone * np.exp(-5 * t / seconds), 0.002, seconds / 4)


def slide(start: float, end: float, seconds: float, wobble: float = 0) -> Signal:
    t = times(seconds)
    curve = start * (end / start) ** (1 - (1 - t / seconds) ** 3)
    curve *= 1 + wobble * np.sin(2 * np.pi * 17 * t)
    return fade(oscillator(curve, (1, 0.2, 0.06)), 0.01, seconds * 0.7)


def buzz(start: float, end: float, seconds: float) -> Signal:
    t = times(seconds)
    curve = start * (end / start) ** (t / seconds)
    curve *= 1 + 0.025 * np.sin(2 * np.pi * 11 * t)
    tone = oscillator(curve, (0.5, 0.5, 0.4, 0.25, 0.15, 0.08, 0.04))
    wings = 0.75 + 0.25 * np.sin(2 * np.pi * 38 * t)
    return fade(tone * wings, 0.04, seconds / 2)


def puff(low: float, high: float, seconds: float, seed: int = 1) -> Signal:
    """A burst of noise: a brush, a shaker or the skin of a pop."""
    decay = np.exp(-5 * times(seconds) / seconds)
    return fade(noise(seconds, low, high, seed) * decay, seconds / 15, seconds / 4)


def whoosh(start: float, end: float, seconds: float) -> Signal:
    """A narrow band of air that glides: slow noise riding on a swept tone."""
    curve = start * (end / start) ** (times(seconds) / seconds)
    air = oscillator(curve) * noise(seconds, 20, 260, 2)
    air += 0.5 * oscillator(1.6 * curve) * noise(seconds, 20, 420, 3)
    return fade(air, seconds * 0.35, seconds * 0.6)


def crunch(low: float, high: float, seconds: float, seed: int) -> Signal:
    """Crumbs: tiny grains that thin out."""
    rng = np.random.default_rng(seed)
    grains = [
        (seconds * (n / 9) ** 1.5, 0.8**n, puff(low, high, 0.03, seed + n))
        for n in range(9)
    ]
    return mix(*((at, level * rng.uniform(0.6, 1), x) for at, level, x in grains))
