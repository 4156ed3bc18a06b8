"""Unpacks the Windows archive and uses it under Wine, as a player would.

`make check-windows` runs it on an X server of its own. It leaves screenshots beside the archive.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wine import fresh_windows

PROGRAM = "sugarfall.exe"
PATIENCE_SECONDS = 300

# Three boards of one colour each. Three clicks anywhere win it, so the layout does not matter.
LEVEL = """(
    mode: Pop,
    moves: 5,
    goals: [Collect(Blue, 16)],
    above: ["BBBB", "BBBB", "BBBB", "BBBB", "GGGG", "GGGG", "GGGG", "GGGG"],
    board: ["RRRR", "RRRR", "RRRR", "RRRR"],
)"""

# Each of these is part of Windows 10, as is any whose name starts with `api-ms-win-`.
SYSTEM_LIBRARIES = {
    "advapi32",
    "bcryptprimitives",
    "combase",
    "dwmapi",
    "dwrite",
    "gdi32",
    "imm32",
    "kernel32",
    "msvcrt",
    "ntdll",
    "ole32",
    "oleaut32",
    "propsys",
    "rpcrt4",
    "setupapi",
    "shell32",
    "uiautomationcore",
    "user32",
    "userenv",
    "uxtheme",
    "ws2_32",
}


def require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"error: {problem}")


def output_of(*command: str, status: int = 0) -> str:
    """Runs a command that must end with this status, and returns its standard output."""
    # These are not pipes, since Wine's own services would keep a pipe open for many seconds.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        actual = subprocess.call(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            timeout=PATIENCE_SECONDS,
        )
        output.seek(0)
        errors.seek(0)
        said = errors.read().decode(errors="replace")
        require(actual == status, f"{' '.join(command)} ended with {actual}:\n{said}")
        return output.read().decode(errors="replace")


def sugarfall(arguments: str, status: int = 0) -> str:
    return output_of("wine", PROGRAM, *arguments.split(), status=status)


def wait_until(
    what: str, has_happened: Callable[[], object], attempt: str = ""
) -> None:
    """`attempt` is given to xdotool until it works, since a busy game ignores input."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not has_happened():
        require(time.monotonic() < deadline, f"{what} never happened")
        if attempt:
            output_of("xdotool", "search", "--name", "^Sugarfall$", *attempt.split())
        time.sleep(3)


def check_files() -> None:
    files = sorted(os.listdir())
    require(files == ["README.md", "licenses", PROGRAM], f"the archive holds {files}")

    headers = output_of("x86_64-w64-mingw32-objdump", "--private-headers", PROGRAM)
    require("(Windows CUI)" in headers, "PowerShell waits only for a console program")
    libraries = set(re.findall(r"dll name: (.+)\.dll", headers.lower()))
    require("kernel32" in libraries, "the imports could not be read")
    others = {name for name in libraries if not name.startswith("api-ms-win-")}
    others -= SYSTEM_LIBRARIES
    require(not others, f"Windows may lack these libraries: {sorted(others)}")

    resources = output_of("x86_64-w64-mingw32-windres", "-i", PROGRAM, "-O", "rc")
    require("group icon" in resources, "the program has no icon")
    print("ok: a console program with an icon, which needs only Windows' own libraries")


def check_commands() -> None:
    Path("levels").mkdir()
    Path("levels/三层.ron").write_text(LEVEL, encoding="utf-8", newline="\r\n")
    Path("swap.ron").write_text("(size: (7, 7), moves: 15, goals: [Collect(Red, 30)])")
    Path("bad.ron").write_text("(size: 7)")

    sugarfall(r"check levels\*.ron swap.ron")
    sugarfall("check bad.ron", status=1)
    sugarfall("no-such-command", status=2)
    position = json.loads(sugarfall(r"show levels\三层.ron --moves a1 --json"))
    require(position["board"][0][0] == ["Green"], f"show gave {position}")
    solution = json.loads(sugarfall(r"solve levels\三层.ron --json"))
    require(solution["status"] == "won", f"solve gave {solution}")
    [report] = json.loads(sugarfall("playtest swap.ron --games 50 --json"))
    require(0 < report["wins"] < report["games"], f"playtest gave {report}")
    sugarfall("tune swap.ron --win-rate 0.5 --games 100 --write")
    require("stars" in Path("swap.ron").read_text(), "tune wrote no stars")
    sugarfall("render swap.ron --out swap.png")
    require(Path("swap.png").read_bytes()[1:4] == b"PNG", "render wrote no picture")

    # The shell must wait for the program, redirect it, and learn its status.
    output_of("wine", "cmd", "/c", f"{PROGRAM} check bad.ron 2> said.txt", status=1)
    require("bad.ron" in Path("said.txt").read_text("utf-8"), "nothing was redirected")
    print("ok: the commands, their exit statuses, wildcards and redirection")


def events(kind: str) -> list[dict[str, Any]]:
    log = Path("events.jsonl")
    # What follows the last newline may be half written.
    lines = log.read_text("utf-8").split("\n")[:-1] if log.exists() else []
    return [event for event in map(json.loads, lines) if event["event"] == kind]


def window_titles() -> list[str]:
    search = ["xdotool", "search", "--onlyvisible", "--name", "."]
    found = subprocess.run(
        [*search, "getwindowname", "%@"], capture_output=True, text=True, check=False
    )
    return found.stdout.splitlines()


def open_level() -> subprocess.Popen[bytes]:
    """Starts the game as a double click does, with a console of its own, and presses Play."""
    starts = len(events("start"))
    arguments = ["--levels", "levels", "--events", "events.jsonl"]
    game = subprocess.Popen(
        ["wine", "start", "/wait", PROGRAM, *arguments], stderr=subprocess.DEVNULL
    )
    wait_until(
        "the window", lambda: game.poll() is not None or "Sugarfall" in window_titles()
    )
    require(game.poll() is None, f"the game ended at once, with {game.returncode}")
    wait_until(
        "the start", lambda: len(events("start")) > starts, "windowfocus key Return"
    )
    return game


def click_board_until(what: str, has_happened: Callable[[], object]) -> None:
    wait_until(what, has_happened, "mousemove --window %1 --polar 0 0 click 1")


def has_saved_move(windows: Path) -> bool:
    pattern = "drive_c/users/*/AppData/Roaming/Sugarfall/data/packs/*/save.json"
    saves = [save.read_text("utf-8") for save in windows.glob(pattern)]
    return any(re.search(r'"turns":[1-9]', save) for save in saves)


def take_screenshot(file: Path) -> None:
    output_of("import", "-window", "Sugarfall", str(file))
    colors = int(output_of("identify", "-format", "%k", str(file)))
    require(colors > 1000, f"{file} has only {colors} colours")


def check_game(windows: Path, screenshots: Path) -> None:
    game = open_level()
    require(window_titles() == ["Sugarfall"], f"the windows are {window_titles()}")
    click_board_until("the first move", lambda: events("move"))
    wait_until("the save", lambda: has_saved_move(windows))
    take_screenshot(screenshots / "playing.png")
    output_of("wine", "taskkill", "/f", "/im", PROGRAM)
    game.wait(PATIENCE_SECONDS)
    print("ok: the game draws in a window, closes its console, and saves a move")

    game = open_level()
    click_board_until("the end", lambda: events("end"))
    moves_left = [move["moves_left"] for move in events("move")]
    require(moves_left == [4, 3, 2], f"the game was not resumed: {moves_left}")
    require(events("end")[0]["status"] == "won", "the level was not won")
    take_screenshot(screenshots / "won.png")
    # Without /f, this is the window's close button.
    output_of("wine", "taskkill", "/im", PROGRAM)
    require(game.wait(PATIENCE_SECONDS) == 0, "the game did not close cleanly")
    print(f"ok: a killed game is resumed and won; screenshots are in {screenshots}")


def main() -> None:
    archive = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        shutil.unpack_archive(archive, folder)
        os.chdir(folder / archive.stem)
        # Wine takes the encoding of file names from the locale.
        os.environ["LC_ALL"] = "C.UTF-8"
        check_files()
        with fresh_windows(folder / "windows"):
            check_commands()
            check_game(folder / "windows", archive.parent)


if __name__ == "__main__":
    main()
