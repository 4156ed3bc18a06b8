"""The recipe for each effect, and how loud it is beside the others."""

import numpy as np
from dsp import RATE, Signal, band, fade, gain, hz, loudness, mix, peak, reverb
from instruments import (
    Voice,
    bass,
    bubble,
    buzz,
    crunch,
    drum,
    glockenspiel,
    kalimba,
    marimba,
    ocarina,
    pad,
    pluck,
    puff,
    slide,
    whoosh,
    wood,
)

# Loudness in dB. The more often a sound plays, the quieter it is.
FAINT, SOFT, NORMAL, BIG, GRAND = -27.0, -23.0, -20.0, -17.5, -16.0
# Leaves room for several to overlap in a cascade.
CEILING = -5.0

Part = tuple[float, float, Signal]


def run(voice: Voice, notes: str, step: float, ring: float) -> Signal:
    """Notes `step` seconds apart: a chord, a strum or an arpeggio."""
    pitches = enumerate(map(hz, notes.split()))
    return mix(*((n * step, 1, voice(f, ring)) for n, f in pitches))


def note(voice: Voice, name: str, ring: float) -> Signal:
    return voice(hz(name), ring)


def effect(level: float, *parts: Part, room: float = 0.12) -> Signal:
    lead = RATE // 500
    dry = np.pad(mix(*parts), (lead, RATE))
    x = band(dry + room * reverb(dry, 0.7, 7), 45, 8000)
    end = np.flatnonzero(np.abs(x[: -RATE // 10]) > peak(x) * gain(-54))[-1]
    x = fade(x[: end + RATE // 50], 0.002, 0.04)
    x *= min(gain(level - loudness(x)), gain(CEILING) / peak(x))
    # The codec smears an attack backwards; a little silence keeps the start at rest.
    return np.pad(x, (2 * lead, 2 * lead))


def boom(name: str, ring: float) -> Signal:
    """An overdriven drum: more weight for its peak, and audible on a phone."""
    return np.tanh(3 * note(drum, name, ring))


def interface() -> dict[str, Signal]:
    return {
        "button": effect(
            SOFT, (0, 1, note(bubble, "G5", 0.11)), (0, 0.6, note(marimba, "C5", 0.15))
        ),
        "focus": effect(FAINT - 3, (0, 1, note(marimba, "G5", 0.08))),
        "back": effect(
            SOFT,
            (0, 0.8, note(bubble, "G5", 0.09)),
            (0.06, 1, note(bubble, "C5", 0.15)),
        ),
        "select": effect(
            SOFT - 2,
            (0, 1, note(bubble, "E5", 0.1)),
            (0.01, 0.3, note(kalimba, "E6", 0.14)),
        ),
        "tick": effect(
            SOFT - 2, (0, 1, note(wood, "C6", 0.07)), (0, 0.5, note(wood, "G5", 0.06))
        ),
        "undo": effect(
            SOFT,
            (0, 0.5, whoosh(1600, 500, 0.2)),
            (0.02, 1, run(kalimba, "A5 E5 C5", 0.055, 0.2)),
        ),
        "hint": effect(FAINT, (0, 1, run(glockenspiel, "G5 C6", 0.13, 0.6)), room=0.25),
        "booster": effect(
            NORMAL,
            (0, 0.5, slide(hz("G4"), hz("G5"), 0.18)),
            (0.06, 0.8, run(kalimba, "C5 G5 C6", 0.05, 0.3)),
            (0.2, 0.45, note(glockenspiel, "G6", 0.5)),
        ),
    }


def moves() -> dict[str, Signal]:
    # Matches and pops hold only Cs, so any step of the scale keeps them in key.
    return {
        "swap": effect(
            SOFT - 2,
            (0, 1, whoosh(600, 1700, 0.14)),
            (0.01, 0.45, slide(hz("G4"), hz("D5"), 0.12)),
        ),
        "refuse": effect(
            SOFT,
            (0, 1, run(marimba, "E4 C4", 0.1, 0.2)),
            (0.1, 0.35, slide(hz("E4"), hz("C4"), 0.14)),
        ),
        "match": effect(
            NORMAL,
            (0, 1, note(bubble, "C5", 0.14)),
            (0.012, 0.7, note(kalimba, "C5", 0.34)),
            (0.025, 0.4, note(marimba, "C6", 0.24)),
            (0, 0.35, crunch(1000, 3200, 0.07, 10)),
        ),
        "match-big": effect(
            BIG,
            (0, 0.6, note(drum, "C3", 0.2)),
            (0, 0.9, run(bubble, "C5 C6", 0.04, 0.16)),
            (0.01, 0.7, run(marimba, "C4 C5 C6", 0.03, 0.45)),
            (0.1, 0.3, note(glockenspiel, "C7", 0.55)),
            (0, 0.5, crunch(900, 3200, 0.14, 20)),
            room=0.2,
        ),
        "land": effect(
            FAINT - 2,
            (0, 1, note(drum, "G3", 0.07)),
            (0, 0.4, note(wood, "G4", 0.05)),
            room=0.05,
        ),
        "pop": effect(
            NORMAL - 1,
            (0, 1, note(bubble, "C5", 0.15)),
            (0.004, 0.3, note(bubble, "C6", 0.07)),
            (0, 0.3, puff(900, 3000, 0.025)),
        ),
        "pop-big": effect(
            BIG,
            (0, 0.7, note(drum, "C3", 0.22)),
            (0, 1, run(bubble, "C5 C4 C6 C5 C6", 0.036, 0.16)),
            (0.14, 0.3, run(glockenspiel, "C6 C7", 0.04, 0.45)),
            (0, 0.5, puff(600, 3000, 0.06)),
        ),
        "cross": effect(
            NORMAL,
            (0, 0.8, note(bubble, "G5", 0.08)),
            (0.01, 1, run(pluck, "C5 G5 C6", 0.035, 0.35)),
            (0, 0.3, whoosh(1000, 2400, 0.15)),
        ),
        "miss": effect(
            NORMAL - 1,
            (0, 1, run(pluck, "F4 B3", 0.11, 0.3)),
            (0.1, 0.4, buzz(hz("B3"), hz("A3"), 0.22)),
        ),
        "shuffle": effect(
            NORMAL - 1,
            (0, 0.9, whoosh(500, 1800, 0.4)),
            (0.3, 0.9, whoosh(1800, 600, 0.4)),
            (0, 0.6, run(marimba, "C5 G5 D5 A5 E5 C6 A5 D5 G5 E5 C6", 0.06, 0.18)),
        ),
        "hammer": effect(
            BIG,
            (0, 0.9, boom("C3", 0.22)),
            (0, 0.9, note(wood, "G4", 0.16)),
            (0.015, 0.9, crunch(700, 3400, 0.2, 30)),
            (0.04, 0.3, slide(hz("G5"), hz("C5"), 0.22, 0.04)),
        ),
    }


def specials() -> dict[str, Signal]:
    return {
        "special-made": effect(
            NORMAL + 1,
            (0, 0.6, whoosh(600, 2400, 0.2)),
            (0, 0.7, run(kalimba, "G5 C6 E6", 0.045, 0.3)),
            (0.14, 0.5, run(glockenspiel, "G6 C7", 0.05, 0.6)),
            room=0.25,
        ),
        "stripe": effect(
            BIG - 1,
            (0, 0.6, slide(hz("C7"), hz("C5"), 0.26)),
            (0, 1, whoosh(2600, 700, 0.36)),
            (0, 0.5, note(drum, "G3", 0.12)),
            (0.04, 0.3, run(bubble, "C5 E5 G5 A5 C6 E6", 0.04, 0.1)),
        ),
        "wrapped": effect(
            BIG,
            (0, 1, boom("C2", 0.5)),
            (0, 0.5, boom("C4", 0.16)),
            (0, 1.1, puff(150, 1400, 0.4)),
            (0.01, 0.35, run(marimba, "C4 G4 E5", 0.012, 0.4)),
            (0.06, 0.4, crunch(1000, 3500, 0.3, 40)),
            room=0.2,
        ),
        "rainbow": effect(
            BIG,
            (0, 0.6, run(glockenspiel, "C5 D5 E5 G5 A5 C6 D6 E6 G6 A6 C7", 0.05, 0.7)),
            (0, 0.3, run(pad, "C4 G4 E5", 0, 0.9)),
            (0, 0.5, whoosh(500, 3000, 0.7)),
            room=0.3,
        ),
        "bee": effect(
            NORMAL - 1,
            (0, 1, buzz(hz("G3"), hz("E4"), 0.45)),
            (0, 0.7, note(bubble, "G5", 0.08)),
        ),
        "combo": effect(
            GRAND,
            (0, 1.1, boom("C2", 0.6)),
            (0, 1.2, puff(150, 1800, 0.5)),
            (0.02, 0.6, run(pluck, "C3 G3 E4 G4 C5", 0.02, 0.9)),
            (0.05, 0.8, whoosh(500, 3000, 0.5)),
            (0.1, 0.5, run(glockenspiel, "G5 C6 E6 G6 A6 C7", 0.06, 0.8)),
            room=0.28,
        ),
    }


def obstacles() -> dict[str, Signal]:
    return {
        "ice": effect(
            SOFT + 1,
            (0, 1, crunch(2000, 5000, 0.1, 50)),
            (0, 0.35, run(glockenspiel, "A6 E7 G6 D7", 0.028, 0.2)),
            room=0.2,
        ),
        "lock": effect(
            SOFT + 1,
            (0, 0.8, run(wood, "A5 D5", 0.05, 0.05)),
            (0.05, 0.6, puff(1400, 4000, 0.03)),
            (0.07, 0.45, run(glockenspiel, "D6 A6", 0.03, 0.3)),
        ),
        "frosting": effect(
            SOFT,
            (0, 1, crunch(600, 2600, 0.16, 60)),
            (0, 0.4, note(drum, "A3", 0.1)),
            (0, 0.25, note(marimba, "A4", 0.14)),
        ),
        "chocolate": effect(
            SOFT + 1,
            (0, 1, run(wood, "G4 D4", 0.04, 0.1)),
            (0, 0.9, crunch(400, 1800, 0.1, 70)),
        ),
        "chocolate-grow": effect(
            SOFT,
            (0, 0.6, slide(hz("C3"), hz("A3"), 0.4, 0.07)),
            (0.03, 0.8, run(bubble, "A3 D4 C4 E4", 0.085, 0.14)),
        ),
        "jelly": effect(
            SOFT,
            (0, 0.8, slide(hz("C4"), hz("A4"), 0.22, 0.12)),
            (0, 0.6, run(bubble, "E5 A5", 0.05, 0.07)),
            (0, 0.4, puff(500, 1800, 0.08)),
        ),
        "swirl": effect(
            SOFT,
            (0, 0.7, slide(hz("A5"), hz("D4"), 0.24, 0.1)),
            (0, 0.9, note(pluck, "D4", 0.22)),
        ),
        "cherry": effect(
            NORMAL + 1,
            (0, 0.5, slide(hz("G5"), hz("G4"), 0.12)),
            (0.09, 1, run(bubble, "C5 G5", 0.07, 0.15)),
            (0.22, 0.6, run(glockenspiel, "C6 E6", 0.08, 0.55)),
        ),
        "portal": effect(
            SOFT - 2,
            (0, 1, slide(hz("D4"), hz("D5"), 0.22, 0.04)),
            (0.1, 0.6, slide(hz("A4"), hz("A5"), 0.24, 0.04)),
            room=0.35,
        ),
        "conveyor": effect(
            FAINT + 1,
            (0, 1, run(wood, "G4 D4 G4 D4 A4", 0.06, 0.05)),
            (0, 0.2, buzz(hz("G2"), hz("A2"), 0.32)),
        ),
        "fuse": effect(
            SOFT,
            (0, 0.7, run(kalimba, "A5 A5", 0.12, 0.12)),
            (0, 0.7, crunch(1800, 4500, 0.25, 80)),
        ),
    }


def star(chord: str, top: str, level: float) -> Signal:
    return effect(
        level,
        (0, 0.7, note(drum, "C3", 0.15)),
        (0, 0.5, run(marimba, chord, 0.015, 0.5)),
        (0.03, 0.9, run(glockenspiel, top, 0.07, 0.9)),
        room=0.25,
    )


def rewards() -> dict[str, Signal]:
    return {
        "goal": effect(
            FAINT + 1,
            (0, 1, note(kalimba, "G6", 0.16)),
            (0, 0.5, note(bubble, "G5", 0.06)),
        ),
        "goal-done": effect(
            NORMAL + 1,
            (0, 0.8, run(glockenspiel, "E6 G6 C7", 0.075, 0.6)),
            (0, 0.6, run(marimba, "C5 E5 G5", 0.075, 0.35)),
            room=0.22,
        ),
        "cheer": effect(
            BIG - 1,
            (0, 0.6, run(pluck, "G4 D5 G5", 0.012, 0.2)),
            (0.12, 0.7, run(pluck, "C4 G4 E5 C6", 0.012, 0.7)),
            (0.12, 0.4, run(ocarina, "E5 G5 C6", 0, 0.4)),
            (0.2, 0.3, run(glockenspiel, "G6 A6 C7", 0.06, 0.5)),
            room=0.25,
        ),
        "star-1": star("E4 G4 C5", "C6", BIG - 1),
        "star-2": star("G4 C5 E5", "E6", BIG),
        "star-3": star("C5 E5 G5", "G6 C7", BIG + 1),
        "start": effect(
            NORMAL + 1,
            (0, 0.9, run(marimba, "G4 C5 E5", 0.1, 0.3)),
            (0.3, 0.55, run(pluck, "C4 E4 C5 G5", 0.012, 0.7)),
            (0.32, 0.6, note(glockenspiel, "G6", 0.7)),
            room=0.22,
        ),
        # I, IV, V, I under a tune that climbs to the tonic.
        "win": effect(
            GRAND,
            (0, 1, run(marimba, "C5 E5 G5 A5 F5 A5 B5 G5 B5", 0.12, 0.35)),
            (0, 0.35, run(pluck, "E4 G4 C5", 0.012, 0.45)),
            (0.36, 0.35, run(pluck, "F4 A4 C5", 0.012, 0.45)),
            (0.72, 0.35, run(pluck, "G4 B4 D5", 0.012, 0.45)),
            (0, 0.6, run(bass, "C3 F2 G2", 0.36, 0.34)),
            (1.08, 0.7, note(bass, "C3", 1.2)),
            (1.08, 0.5, run(pluck, "G4 C5 E5 G5", 0.015, 1.4)),
            (1.08, 0.45, run(ocarina, "E5 C6", 0, 0.9)),
            (1.08, 0.5, run(glockenspiel, "C6 E6 G6 C7", 0.09, 1.3)),
            room=0.28,
        ),
        # A sigh into the relative minor: sympathy rather than a buzzer.
        "lose": effect(
            NORMAL,
            (0, 1, run(kalimba, "E5 D5 C5 B4", 0.2, 0.45)),
            (0, 0.3, run(pluck, "D3 A3 F4", 0.02, 0.9)),
            (0.86, 0.9, note(kalimba, "A4", 1.2)),
            (0.86, 0.4, run(pluck, "A2 E3 C4 E4", 0.035, 1.3)),
            room=0.25,
        ),
        "achievement": effect(
            BIG,
            (0, 0.8, run(kalimba, "G5 A5 C6 D6", 0.08, 0.3)),
            (0.36, 0.5, run(pluck, "C4 G4 D5 E5", 0.02, 1.1)),
            (0.36, 0.6, run(glockenspiel, "E6 G6 C7", 0.11, 1.1)),
            (0.25, 0.18, run(pad, "C5 E5 G5", 0, 1.1)),
            room=0.3,
        ),
    }


def effects() -> dict[str, Signal]:
    return interface() | moves() | specials() | obstacles() | rewards()
