"""Synthesise every file in assets/sound. Needs requirements.txt installed."""

import music
import ogg
from effects import effects


def main() -> None:
    ogg.FOLDER.mkdir(parents=True, exist_ok=True)
    for name, sound in effects().items():
        ogg.write(name, sound, quality=0.6)
    ogg.write("music-menu", music.menu(), quality=0.2)
    ogg.write("music-play", music.play(), quality=0.2)


if __name__ == "__main__":
    main()
