"""Signal plumbing: pitch, filters, mixing, reverb and loudness."""

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
Signal = NDArray[np.float64]
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def hz(note: str) -> float:
    """Pitch of a name such as C5. There are no sharps, so nothing leaves the key."""
    return float(440 * 2 ** ((SEMITONES[note[0]] + 12 * int(note[1:]) - 57) / 12))


def gain(db: float) -> float:
    return float(10 ** (db / 20))


def decibels(amplitude: float) -> float:
    return float(20 * np.log10(max(amplitude, 1e-9)))


def peak(x: Signal) -> float:
    return float(np.abs(x).max())


def times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def fade(x: Signal, attack: float, release: float) -> Signal:
    """Raised-cosine ends: a corner in an envelope is heard as a click."""
    t = np.arange(len(x)) / RATE
    rise = np.sin(np.pi / 2 * np.minimum(t / attack, 1))
    fall = np.sin(np.pi / 2 * np.minimum(t[::-1] / release, 1))
    return np.asarray(x * (rise * fall) ** 2)


def oscillator(frequency: Signal, harmonics: tuple[float, ...] = (1,)) -> Signal:
    """A tone that follows a pitch curve, built from sines so that it cannot alias."""
    phase = 2 * np.pi * np.cumsum(frequency) / RATE
    out = np.zeros(len(phase))
    for number, level in enumerate(harmonics, 1):
        out += level * np.sin(number * phase)
    return out


def band(x: Signal, low: float, high: float) -> Signal:
    """Band-pass. It is circular, which suits loops; pad anything else with silence."""
    f = np.maximum(np.fft.rfftfreq(len(x), 1 / RATE), 1e-6)
    response = 1 / np.sqrt((1 + (low / f) ** 6) * (1 + (f / high) ** 8))
    return np.fft.irfft(np.fft.rfft(x) * response, len(x))


def noise(seconds: float, low: float, high: float, seed: int) -> Signal:
    white = np.random.default_rng(seed).standard_normal(round(seconds * RATE))
    x = band(white, low, high)
    return x / (3 * float(x.std()))


def mix(*parts: tuple[float, float, Signal]) -> Signal:
    """Sum of (start in seconds, level, sound) parts."""
    out = np.zeros(max(round(at * RATE) + len(x) for at, _, x in parts))
    for at, level, x in parts:
        start = round(at * RATE)
        out[start : start + len(x)] += level * x
    return out


def reverb(x: Signal, seconds: float, seed: int) -> Signal:
    """The wet signal only. Its tail wraps round to the start, as a loop needs."""
    t = times(seconds)
    # Highs die first, as in a furnished room.
    dark = noise(seconds, 220, 1800, seed) * np.exp(-6.9 * t / seconds)
    bright = noise(seconds, 1800, 5500, seed + 1) * np.exp(-13 * t / seconds)
    response = np.pad(fade(dark + bright, 0.01, 0.05), (RATE // 80, 0))
    level = np.abs(np.fft.rfft(response, RATE))[300:2000]
    response /= np.sqrt(np.mean(level**2))
    return np.fft.irfft(np.fft.rfft(x) * np.fft.rfft(response, len(x)), len(x))


def loudness(x: Signal, window: float = 0.2) -> float:
    """dB of the loudest window, weighted roughly as the ear does (after BS.1770)."""
    width = round(window * RATE)
    size = 1 << (len(x) + width).bit_length()
    f = np.fft.rfftfreq(size, 1 / RATE)
    weight = f**2 / (f**2 + 80**2) * (1 + 0.58 * f**2 / (f**2 + 1500**2))
    channels = x.reshape(len(x), -1).T
    heard = np.fft.irfft(np.fft.rfft(channels, size) * weight)
    energy = np.pad(np.cumsum(np.mean(heard**2, axis=0)), (1, 0))
    return decibels(float(np.sqrt(np.max(energy[width:] - energy[:-width]) / width)))
