"""Arranges the score and renders it as seamless stereo loops."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import score
from dsp import RATE, Signal, band, gain, hz, loudness, reverb
from instruments import (
    Voice,
    bass,
    drum,
    glockenspiel,
    kalimba,
    marimba,
    ocarina,
    pad,
    pluck,
    puff,
    wood,
)

# The seam falls just before the first downbeat, clear of any attack.
LEAD_IN = 0.04


@dataclass(frozen=True)
class Section:
    strain: score.Strain
    lead: Voice
    sparkle: bool = False  # a glockenspiel doubles the long notes an octave up
    calm: bool = False  # arpeggios and a pad replace the rhythm section


class Tape:
    """A ring of stereo samples: what rings past the end lands on the start."""

    def __init__(self, bpm: int, metre: int, swing: float, form: list[Section]):
        self.beat = 60 / bpm
        self.metre = metre
        self.swing = swing
        self.form = form
        bars = sum(len(s.strain.chords.split("|")) for s in form)
        self.size = round(bars * metre * self.beat * RATE)
        self.dry = np.zeros((2, self.size))
        self.send = np.zeros(self.size)
        self.rng = np.random.default_rng(bpm)

    def seconds(self, beat: float) -> float:
        late = self.swing if beat % 1 == 0.5 else 0
        return (beat + late) * self.beat

    def put(
        self, beat: float, x: Signal, level: float, pan: float = 0, room: float = 1
    ) -> None:
        # Slightly uneven time and touch keep it from sounding like a machine.
        at = LEAD_IN + self.seconds(beat) + self.rng.uniform(-0.004, 0.004)
        x = x * level * self.rng.uniform(0.9, 1.1)
        where = (round(at * RATE) + np.arange(len(x))) % self.size
        angle = (pan + 1) * np.pi / 4
        self.dry[0, where] += x * np.cos(angle)
        self.dry[1, where] += x * np.sin(angle)
        self.send[where] += x * room

    def shake(self, beat: float, level: float) -> None:
        seed = int(self.rng.integers(1000))
        self.put(beat, puff(2800, 5500, 0.09, seed), 2.4 * level, 0.45, 0.4)

    def sections(self) -> Iterator[tuple[int, Section]]:
        start = 0
        for section in self.form:
            yield start, section
            start += len(section.strain.chords.split("|")) * self.metre

    def chords(self) -> Iterator[tuple[int, int, list[float], Section]]:
        """Each chord's first beat, length in beats, pitches and section."""
        for beat, section in self.sections():
            for bar in section.strain.chords.split("|"):
                length = self.metre // len(bar.split())
                for name in bar.split():
                    pitches = [hz(n) for n in score.CHORDS[name].split()]
                    yield beat, length, pitches, section
                    beat += length

    def melody(self) -> None:
        for start, section in self.sections():
            beat = float(start)
            bars = section.strain.melody.split("|")
            for number, bar in enumerate(bars, 1):
                for word in bar.split():
                    name, _, eighths = word.partition(":")
                    length = int(eighths or 1) / 2
                    if name != "r":
                        # Each eight bars swell and fall back, as a phrase would.
                        arch = np.sin(np.pi * ((number - 1) % 8 + 0.5) / 8)
                        self.sing(section, beat, length, hz(name), 0.85 + 0.15 * arch)
                    beat += length
                if beat != start + number * self.metre:
                    raise ValueError(f"bar has the wrong length: {bar.strip()}")

    def sing(
        self, section: Section, beat: float, length: float, f: float, touch: float
    ) -> None:
        held = self.seconds(beat + length) - self.seconds(beat)
        touch *= 1 if beat % self.metre == 0 else 0.88
        if section.lead is ocarina:
            self.put(beat, ocarina(f, held + 0.05), 0.42 * touch, -0.05)
        else:
            level = 0.75 if section.lead is pluck else 0.56
            self.put(beat, section.lead(f, 0.5 + 1.2 * held), level * touch, -0.05)
        if section.sparkle and length >= 1:
            self.put(beat, glockenspiel(2 * f, 1.1), 0.11 * touch, 0.4, 1.5)

    def strum(self, beat: float, chord: list[float], ring: float, level: float) -> None:
        for n, f in enumerate(chord):
            self.put(beat + 0.02 * n, pluck(f, ring), level, -0.55 + 0.15 * n)

    def hold(self, beat: int, length: int, chord: list[float], level: float) -> None:
        for n, f in enumerate(chord):
            self.put(beat, pad(f, length * self.beat + 0.3), level, 0.6 * (n - 1))

    def master(self, room: float, level: float) -> Signal:
        sides = [
            band(dry + room * reverb(self.send, 1.6, 100 + 2 * side), 45, 8000)
            for side, dry in enumerate(self.dry)
        ]
        x = np.stack(sides, axis=1)
        return x * gain(level - loudness(x, 3))


def menu() -> Signal:
    form = [
        Section(score.WALTZ_THEME, kalimba),
        Section(score.WALTZ_TURN, marimba),
        Section(score.WALTZ_THEME, ocarina, sparkle=True),
        Section(score.WALTZ_TRIO, glockenspiel, calm=True),
    ]
    tape = Tape(bpm=140, metre=3, swing=0.04, form=form)
    tape.melody()
    for beat, length, (root, _, *chord), section in tape.chords():
        tape.put(beat, bass(root, 1.2 if section.calm else 0.9), 0.3, room=0.15)
        tape.hold(beat, length, chord, 0.055 if section.calm else 0.035)
        if section.calm:
            for n, tone in enumerate((0, 1, 2, 1, 2), 1):
                tape.put(beat + n / 2, pluck(chord[tone], 0.9), 0.2, 0.4 * (tone - 1))
            continue
        # The second beat comes a touch early, as in Vienna.
        tape.strum(beat + 0.95, chord, 0.55, 0.24)
        tape.strum(beat + 2, chord, 0.45, 0.18)
        tape.shake(beat + 0.97, 0.07)
        tape.shake(beat + 2, 0.05)
        if section.strain is score.WALTZ_TURN or section.sparkle:
            tape.put(beat, drum(hz("C2"), 0.14), 0.18, room=0.1)
            tape.shake(beat + 2.5, 0.035)
        if beat % 24 == 0:
            tape.put(beat, glockenspiel(8 * chord[1], 1.4), 0.04, 0.6)
    return tape.master(room=0.24, level=-24.5)


def play() -> Signal:
    form = [
        Section(score.PLAY_THEME, marimba),
        Section(score.PLAY_LIFT, kalimba),
        Section(score.PLAY_THEME, kalimba, sparkle=True),
        Section(score.PLAY_REST, ocarina, calm=True),
        Section(score.PLAY_SKIP, marimba, sparkle=True),
    ]
    tape = Tape(bpm=108, metre=4, swing=0.1, form=form)
    tape.melody()
    for beat, length, (root, other, *chord), section in tape.chords():
        tape.put(beat, bass(root, 1.7 if section.calm else 0.55), 0.32, room=0.1)
        tape.hold(beat, length, chord, 0.055 if section.calm else 0.025)
        if section.calm:
            for n, tone in enumerate((0, 1, 2, 1, 2, 1, 0)[: 2 * length - 1], 1):
                tape.put(beat + n / 2, marimba(chord[tone], 0.5), 0.14, 0.5 - tone / 2)
            tape.shake(beat + 1, 0.04)
            continue
        if length == 4:
            tape.put(beat + 1.5, bass(root, 0.18), 0.17, room=0.1)
            tape.put(beat + 2, bass(other, 0.5), 0.27, room=0.1)
        for n in range(beat, beat + length):
            tape.shake(n, 0.035)
            tape.shake(n + 0.5, 0.06)
            if n % 2 == 0:
                tape.put(n, drum(hz("C2"), 0.14), 0.26, room=0.1)
            else:
                tape.put(n, wood(hz("G5"), 0.05), 0.16, 0.3)
            if section.strain is score.PLAY_LIFT:
                tape.strum(n + 0.5, chord, 0.28, 0.2)
            elif n % 2:
                tape.strum(n, chord, 0.38, 0.26)
        # Every fourth bar the melody rests, and a small figure answers it.
        if beat % 16 == 12:
            for n, f in enumerate(reversed(chord)):
                tape.put(beat + 2.5 + n / 2, kalimba(2 * f, 0.4), 0.2, 0.55)
    return tape.master(room=0.17, level=-27)
