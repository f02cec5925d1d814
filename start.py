"""Installs the ledger in this folder's .venv, which takes a minute the first time, and runs it.

python3 start.py          opens the screen, and takes its options, such as --lan
python3 start.py --test   runs the tests
"""

import os
import subprocess
import sys
import venv
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = BIN / "python"


def run(*words: object, folder: Path = HERE) -> None:
    subprocess.run([str(word) for word in words], cwd=folder, check=True)


def add_pip() -> None:
    # Debian and Ubuntu keep ensurepip and pip in packages of their own, which only root can install.
    if find_spec("ensurepip"):
        run(PYTHON, "-m", "ensurepip", "--default-pip")
    elif find_spec("pip"):
        run(sys.executable, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip")
    else:
        try:
            run("apt-get", "download", "python3-pip-whl", folder=VENV)
            run("dpkg", "--extract", *VENV.glob("*.deb"), VENV / "debian")
        except (OSError, subprocess.CalledProcessError):
            sys.exit(
                "This Python has no pip. On Debian or Ubuntu: sudo apt update && sudo apt install python3-venv"
            )
        (wheel,) = VENV.glob("debian/**/pip-*.whl")
        run(PYTHON, wheel / "pip", "install", "--quiet", wheel)


def works() -> bool:
    """An install may have been stopped, or the system may have another Python by now."""
    with suppress(OSError):
        return subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
    return False


def install(package: str, stamp: Path) -> None:
    """Again if the folder has been moved, or a newer download put over it."""
    wanted = os.fsencode(HERE) + b"".join(
        (HERE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")
    )
    broken = not works()
    if broken or not stamp.exists() or stamp.read_bytes() != wanted:
        print(f"Installing the ledger in {VENV}. This takes a minute.", flush=True)
        venv.create(VENV, symlinks=sys.platform != "win32", clear=broken)
        if broken:
            add_pip()
        run(PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "--editable", package)
        stamp.write_bytes(wanted)


def main(words: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python there is)
        sys.exit("The ledger needs Python 3.11 or later. Install one from python.org, and run this with it.")
    testing = words[:1] == ["--test"]
    try:
        install(".[dev]" if testing else ".", VENV / ("can-test" if testing else "can-run"))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"{error}\nThe ledger was not installed. Check that you are online and may write in this folder."
        )
    if testing:
        os.chdir(HERE)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "worksteal", "-rs", *words[1:]]
    else:
        command = [str(BIN / "campaign"), "screen", *words]
    if sys.platform != "win32":
        os.execv(command[0], command)
    else:  # its exec returns to the prompt at once
        with suppress(KeyboardInterrupt):
            sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
