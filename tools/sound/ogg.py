"""Ogg Vorbis files, written so that the same samples give the same bytes."""

import io
import zlib
from pathlib import Path

import numpy as np
import soundfile  # type: ignore[import-untyped]
from dsp import RATE, Signal

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "sound"
MIRRORED = bytes(int(f"{n:08b}"[::-1], 2) for n in range(256))


def checksum(page: bytes) -> int:
    """Ogg's CRC is zlib's with the bits mirrored and no inversion."""
    crc = zlib.crc32(page.translate(MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int(f"{crc:032b}"[::-1], 2)


def with_serial(data: bytes, serial: int) -> bytes:
    """Replace the stream number, which the encoder picks at random."""
    out = bytearray()
    while (start := len(out)) < len(data):
        body = start + 27 + data[start + 26]
        page = bytearray(data[start : body + sum(data[start + 27 : body])])
        page[14:18] = serial.to_bytes(4, "little")
        page[22:26] = bytes(4)
        page[22:26] = checksum(bytes(page)).to_bytes(4, "little")
        out += page
    return bytes(out)


def write(name: str, x: Signal, quality: float) -> None:
    buffer = io.BytesIO()
    with soundfile.SoundFile(
        buffer, "w", RATE, x.ndim, "VORBIS", format="OGG", compression_level=1 - quality
    ) as file:
        # One long write overflows the encoder's stack.
        for start in range(0, len(x), RATE):
            file.write(x[start : start + RATE])
    data = with_serial(buffer.getvalue(), zlib.crc32(name.encode()))
    (FOLDER / f"{name}.ogg").write_bytes(data)


def read(path: Path) -> tuple[Signal, int]:
    """Samples as frames by channels, and their rate."""
    samples, rate = soundfile.read(path, always_2d=True)
    return np.asarray(samples, dtype=np.float64), int(rate)
