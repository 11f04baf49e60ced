"""Install the project outside the checkout, from a wheel and from a git URL, and use the demo.

The git install takes the last commit, so it also finds a file that was never added.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.request import Request, urlopen

_ROOT = Path(__file__).resolve().parent.parent
_PAGES = [
    ("/", "en", "Skip to the content"),
    ("/", "ru", "Перейти к содержимому"),
    ("/accounts/login/", "pl", "Logowanie do portalu"),
    ("/static/css/tokens.css", "en", "--accent"),
    ("/static/admin/css/base.css", "en", "--primary"),
]


def main(command: str = "demo") -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        venv.create(scratch / "venv", with_pip=True)
        _pip(scratch, "wheel", "--no-deps", "--wheel-dir", str(scratch), str(_ROOT))
        wheel = next(scratch.glob("*.whl"))
        # The lock file pins versions; the wheel's own metadata must still name every dependency.
        lock = (_ROOT / "requirements" / "base.txt").read_text().splitlines()
        pins = [line.rstrip(" \\") for line in lock if "==" in line]
        (scratch / "pins.txt").write_text("\n".join(pins))

        for source in (str(wheel), f"git+{_ROOT.as_uri()}"):
            _pip(scratch, "install", "--constraint", "pins.txt", source)
            _use_portal(scratch, command)
            _pip(scratch, "uninstall", "--yes", "gm-portal")
            print(f"gm-portal {command} works from {source}", flush=True)


def _pip(scratch: Path, *arguments: str) -> None:
    pip = [str(scratch / "venv/bin/pip"), "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *arguments], cwd=scratch, check=True)


def _use_portal(scratch: Path, command: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen(
        [scratch / "venv/bin/gm-portal", command, "--port", str(port)],
        cwd=scratch,
        env={"PATH": os.defpath, "GM_PORTAL_DATA": tempfile.mkdtemp(dir=scratch)},
        stdout=subprocess.DEVNULL,
    )
    try:
        _wait_for(server, port)
        for path, language, expected in _PAGES:
            url = f"http://127.0.0.1:{port}{path}"
            with urlopen(Request(url, headers={"Accept-Language": language}), timeout=60) as page:
                if expected not in page.read().decode():
                    sys.exit(f"{path} in {language} lacks {expected!r}.")
    finally:
        server.terminate()
        status = server.wait(30)
    if status:
        sys.exit(f"The server stopped with status {status}.")


def _wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + 180
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    sys.exit("The server did not start.")


if __name__ == "__main__":
    main(*sys.argv[1:])
