"""The two tunes.

Bars are split by `|`. A melody note is NAME or NAME:EIGHTHS, and `r` is a rest.
"""

from dataclasses import dataclass

# Root, the bass's other note, and a close voicing that moves little between chords.
CHORDS = {
    "C": "C3 G2 G3 C4 E4",
    "C/E": "E2 G2 G3 C4 E4",
    "C/G": "G2 C3 G3 C4 E4",
    "Dm": "D3 A2 A3 D4 F4",
    "Dm7": "D3 A2 A3 C4 F4",
    "Em": "E2 B2 G3 B3 E4",
    "F": "F2 C3 A3 C4 F4",
    "G": "G2 D3 G3 B3 D4",
    "G7": "G2 D3 G3 B3 F4",
    "Gsus": "G2 D3 G3 C4 D4",
    "Am": "A2 E2 A3 C4 E4",
}


@dataclass(frozen=True)
class Strain:
    chords: str
    melody: str


# A dotted lilt: a question that stops on the dominant, and its answer.
WALTZ_THEME = Strain(
    "C | Em | F | C | Dm | Am | Dm7 | G | C | Em | F | Dm | C/G | G7 | C | C",
    """E5:3 D5 E5:2 | G5:4 E5:2 | A5:3 G5 F5:2 | G5:4 E5:2 |
    F5:3 E5 D5:2 | E5:4 C5:2 | A4:2 C5:2 F5:2 | D5:4 G4:2 |
    E5:3 D5 E5:2 | G5:4 B5:2 | C6:3 B5 A5:2 | F5:4 A5:2 |
    G5:3 E5 C5:2 | F5:2 D5:2 B4:2 | C5:6 | r:4 G4:2""",
)
# A sequence round the circle of fifths, from the relative minor.
WALTZ_TURN = Strain(
    "Am | Dm | G | C | F | Dm | Em | Am | F | G | Em | Am | Dm | F | Gsus | G7",
    """A4 C5 E5:2 A5:2 | A5 G5 F5:4 | G4 B4 D5:2 G5:2 | G5 F5 E5:4 |
    F4 A4 C5:2 F5:2 | F5 E5 D5:2 F5:2 | E5:2 G5:2 B4:2 | C5:4 r:2 |
    A5 G5 A5:2 C6:2 | B5:4 G5:2 | G5 E5 G5:2 B5:2 | A5:4 E5:2 |
    F5 E5 F5:2 A5:2 | C6:2 A5:2 F5:2 | G5:6 | G5:2 F5:2 D5:2""",
)
# A music box that winds down by step into the theme.
WALTZ_TRIO = Strain(
    "F | G | Em | Am | Dm7 | G | C | C/E | F | Em | Dm | C | F | Dm | Gsus | G7",
    """A5:4 C6:2 | D6:4 B5:2 | G5:4 B5:2 | C6:6 |
    F5:4 A5:2 | B5:4 D6:2 | E6:4 D6:2 | C6:4 G5:2 |
    A5:4 C6:2 | B5:4 G5:2 | F5:4 A5:2 | G5:4 E5:2 |
    A5:2 G5:2 F5:2 | F5:2 E5:2 D5:2 | C5:4 D5:2 | B4:2 C5:2 D5:2""",
)

# The play tune lies below most effects, and rests often so that it does not nag.
PLAY_THEME = Strain(
    "C | Am | F | G | C | Am | Dm7 G | C",
    """E4 G4 r C5:2 G4 A4 G4 | E4:2 C5 A4:3 r:2 |
    F4 A4 r C5:2 A4 D5 C5 | B4:2 A4 G4:3 r:2 |
    E4 G4 r C5:2 D5 E5 D5 | C5:2 A4 E4:3 r G4 |
    A4:2 F4 A4 G4:2 D5:2 | C5:3 r:5""",
)
PLAY_LIFT = Strain(
    "F | G | Em | Am | Dm7 | Em | F | G",
    """r:2 A4 C5 F5:2 E5 C5 | D5:3 B4:3 r:2 |
    r:2 G4 B4 E5:2 D5 B4 | C5:3 A4:3 r:2 |
    r:2 F4 A4 D5:2 C5 A4 | B4:2 G4 B4:2 D5 E5:2 |
    F5:2 E5 C5:2 A4 C5:2 | D5:4 r:4""",
)
PLAY_REST = Strain(
    "Am | Em | F | C | Dm7 | Am | F | Gsus G",
    """E5:6 C5:2 | B4:4 G4:4 | A4:3 C5:3 F5:2 | E5:6 r:2 |
    D5:6 F5:2 | E5:4 C5:4 | A4:3 C5:3 A4:2 | G4:6 r:2""",
)
PLAY_SKIP = Strain(
    "C | F | C | G | Am | F | Dm7 | G",
    """G4 G4 r E4 G4:2 r:2 | A4 A4 r F4 C5:2 r:2 |
    E5 D5 C5 G4:2 E4 G4:2 | D5:3 r:5 |
    C5 C5 r A4 E5:2 r:2 | C5 C5 r A4 F5:2 r:2 |
    F5 E5 D5 A4:2 C5 D5:2 | B4:2 G4:2 r:4""",
)
