"""Runs the README's first command here with the given Python, and goes through the browser's first steps."""

import os
import re
import signal
import subprocess
import sys

import httpx2

# BROWSER is a program that does nothing, and so the address is taken from what is printed.
with subprocess.Popen(
    [sys.argv[1], "start.py", "--port", "0"],
    env=os.environ | {"BROWSER": "true"},
    stdout=subprocess.PIPE,
    text=True,
) as screen:
    try:
        said = next(filter(None, (re.search(r"(http://\S+)/\?token=\S+", line) for line in screen.stdout)))
        with httpx2.Client(
            headers={"origin": said[1]}, follow_redirects=True, trust_env=False, timeout=60
        ) as gm:
            assert "Start a campaign" in gm.get(said[0]).text
            assert "The Salt Road" in gm.post(f"{said[1]}/start", data={"demo": "kept"}).text
    finally:
        screen.send_signal(signal.SIGINT)
assert screen.returncode == 0
