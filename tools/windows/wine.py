"""A Windows of its own, under Wine, for as long as a check lasts."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RANDOM_NUMBERS_SOURCE = Path(__file__).with_name("bcryptprimitives.c")


@contextmanager
def fresh_windows(folder: Path) -> Iterator[None]:
    """Makes `wine` use a new system in this folder. Its programs are ended afterwards."""
    folder.mkdir()
    os.environ["WINEPREFIX"] = str(folder)
    os.environ["WINEDEBUG"] = "-all"
    # No offers to download Mono or Gecko, and no entries in the user's own menus.
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
    # Wine 8 offers DirectX 12 too, but cannot compile shaders for it.
    os.environ["WGPU_BACKEND"] = "vulkan"
    # The window must open on the X server that xdotool drives, and the save go to its usual place.
    os.environ.pop("WAYLAND_DISPLAY", None)
    os.environ.pop("SUGARFALL_HOME", None)
    # A server that stays makes each launch quick.
    subprocess.run(["wineserver", "--persistent"], check=True)
    try:
        subprocess.run(
            ["wine", "wineboot", "--init"], stderr=subprocess.DEVNULL, check=True
        )
        supply_random_numbers(folder / "drive_c/windows/system32")
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)
        subprocess.run(["wineserver", "--wait"], check=False)


def supply_random_numbers(system_folder: Path) -> None:
    library = system_folder / "bcryptprimitives.dll"
    if not library.exists():
        compiler = "x86_64-w64-mingw32-gcc"
        subprocess.run(
            [compiler, "-shared", "-o", library, RANDOM_NUMBERS_SOURCE], check=True
        )
