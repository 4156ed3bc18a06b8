"""Puts the site together, from the compiled program, the page and the assets.

Usage: assemble.py PROGRAM_FOLDER SITE_FOLDER
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path

WEB = Path(__file__).parent
PROJECT = WEB.parent
ASSETS = PROJECT / "assets"
PROGRAM = "sugarfall_bg.wasm"


def versioned_files(program: Path) -> dict[str, Path]:
    """What goes in the folder of one version, by its name there."""
    files = {
        PROGRAM: program / PROGRAM,
        "sugarfall.js": program / "sugarfall.js",
        "logo.svg": ASSETS / "brand/logo.svg",
        "icon.svg": ASSETS / "brand/icon.svg",
        "chinese.ttf": ASSETS / "fonts/chinese.ttf",
    }
    for script in (WEB / "page").glob("*.js"):
        files[script.name] = script
    for sound in (ASSETS / "sound").glob("*.ogg"):
        files[f"sound/{sound.name}"] = sound
    return dict(sorted(files.items()))


def version_of(files: dict[str, Path]) -> str:
    """A name that changes with anything that the service worker keeps."""
    digest = hashlib.sha256()
    for file in [*files.values(), WEB / "root/index.html", WEB / "root/offline.js"]:
        digest.update(file.read_bytes())
    return f"v-{digest.hexdigest()[:12]}"


def page_words() -> dict[str, dict[str, str]]:
    """The messages that are needed where the game cannot run, by language and id."""
    words: dict[str, dict[str, str]] = {}
    for language in sorted((ASSETS / "locales").glob("*.ftl")):
        words[language.stem] = {}
        for line in language.read_text(encoding="utf-8-sig").splitlines():
            if line.startswith("page-"):
                name, _, text = line.removeprefix("page-").partition("=")
                words[language.stem][name.strip()] = text.strip()
    return words


def fill_in(file: Path, values: dict[str, str]) -> None:
    """Replaces each `{{name}}` in a file."""
    text = file.read_text(encoding="utf-8")
    for name, value in values.items():
        text = text.replace("{{" + name + "}}", value)
    file.write_text(text, encoding="utf-8")


def fill_in_page(site: Path, version: str, files: dict[str, Path]) -> None:
    sounds = [file.stem for file in files.values() if file.suffix == ".ogg"]
    build = {
        "version": version,
        "programBytes": files[PROGRAM].stat().st_size,
        "effects": [name for name in sounds if not name.startswith("music-")],
        "words": page_words(),
    }
    modules = [name for name in files if name.endswith(".js") and name != "worker.js"]
    preloads = [
        f'<link rel="modulepreload" href="{version}/{name}" />' for name in modules
    ]
    values = {
        "version": version,
        # No message can then end the element that holds it.
        "build": json.dumps(build, ensure_ascii=False).replace("<", "\\u003c"),
        "preloads": "\n    ".join(preloads),
    }
    fill_in(site / "index.html", values)


def assemble(program: Path, site: Path) -> None:
    files = versioned_files(program)
    version = version_of(files)
    shutil.copytree(WEB / "root", site)
    (site / version / "sound").mkdir(parents=True)
    for name, file in files.items():
        shutil.copy(file, site / version / name)
    fill_in_page(site, version, files)
    fill_in(site / "offline.js", {"version": version, "files": " ".join(files)})


if __name__ == "__main__":
    assemble(Path(sys.argv[1]), Path(sys.argv[2]))
