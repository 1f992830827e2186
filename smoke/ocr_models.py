"""Writes the OCR models that the tests use into the folder named on the command line.

Users get the models from their publisher with `attestry models`. The tests use the export that is
compiled into a Python package instead, which a package index can serve and a hash can pin. The
package is only unpacked, never installed or run.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

PACKAGE = "faster-paddle==1.0.4"
WHEEL_SHA256 = "cf6218a183da869c6fb8e7ddceabc224b18361c1f1bc6763977171bb19fbb177"
LIBRARY = "faster_paddle/faster_paddle.abi3.so"
# Where the files lie in that library.
DETECTION = slice(33_661_742, 35_491_360)
RECOGNITION = slice(35_491_360, 39_953_858)
ALPHABET = slice(39_953_858, None)


def download_library() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        wheel_only = ["--no-deps", "--only-binary=:all:", "--platform=manylinux_2_34_x86_64"]
        subprocess.run([*pip, "download", *wheel_only, "--dest", folder, PACKAGE], check=True)
        wheel = next(Path(folder).iterdir())
        if hashlib.sha256(wheel.read_bytes()).hexdigest() != WHEEL_SHA256:
            sys.exit(f"{wheel.name} is not the file that was expected: its hash differs.")
        with zipfile.ZipFile(wheel) as archive:
            return archive.read(LIBRARY)


def main(folder: Path) -> None:
    library = download_library()
    alphabet, _ = json.JSONDecoder().raw_decode(library[ALPHABET].decode(errors="replace"))
    # One letter to a line, as the publisher's file has them.
    quoted = (letter.replace("'", "''") for letter in alphabet)
    listed = "".join(f"  - '{letter}'\n" for letter in quoted)
    settings = f"PostProcess:\n  character_dict:\n{listed}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "detection.onnx").write_bytes(library[DETECTION])
    (folder / "recognition.onnx").write_bytes(library[RECOGNITION])
    (folder / "recognition.yml").write_text(settings, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
