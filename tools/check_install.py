"""Install the project outside the checkout, from a wheel and from a git URL, and use the demo.

The example game is installed beside it, and played to its end through the running portal.
The git install takes the last commit, so it also finds a file that was never added.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

_ROOT = Path(__file__).resolve().parent.parent
_PAGES = [
    ("/", "en", "Skip to the content"),
    ("/", "ru", "Перейти к содержимому"),
    ("/accounts/login/", "pl", "Logowanie do portalu"),
    ("/static/css/tokens.css", "en", "--accent"),
    ("/static/admin/css/base.css", "en", "--primary"),
    ("/rules/", "en", "Three Fords"),
    ("/rules/fords/", "ru", "Each company rolls a die"),
]
_EXAMPLE = _ROOT / "examples" / "fords"
_POSTS = {"Duke": "north 2, middle 2, south 2", "Rebels": "north 0"}
_OF_A_GAME = ("", "history/", "rules/", "dice/", "feed.atom", "status.png")
_OF_A_RESULT = ("", "copy/", "embed/", "card.png", "report.bbcode", "report.md", "report.txt")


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

        _pip(scratch, "install", "--constraint", "pins.txt", str(_EXAMPLE))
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
    environment = {"PATH": os.defpath, "GM_PORTAL_DATA": tempfile.mkdtemp(dir=scratch)}
    program, url = str(scratch / "venv/bin/gm-portal"), f"http://127.0.0.1:{port}"

    def run(*arguments: str) -> bytes:
        return subprocess.check_output([program, *arguments], cwd=scratch, env=environment)

    server = subprocess.Popen(
        [program, command, "--port", str(port)],
        cwd=scratch,
        env=environment,
        stdout=subprocess.DEVNULL,
    )
    try:
        _wait_for(server, port)
        for path, language, expected in _PAGES:
            if expected not in _fetch(url + path, {"Accept-Language": language}).decode():
                sys.exit(f"{path} in {language} lacks {expected!r}.")
        (scenario,) = scratch.glob("venv/lib/*/site-packages/three_fords/scenarios/demo.yaml")
        record = _play(url, json.loads(run("load", str(scenario), "--json")))
        (scratch / "record.json").write_bytes(record)
        run("verify", "record.json")
    finally:
        server.terminate()
        status = server.wait(30)
    if status:
        sys.exit(f"The server stopped with status {status}.")


def _play(url: str, links: dict[str, Any]) -> bytes:
    """Play the example's three days, open every public page and file, and give the last record."""
    pages = f"{url}/g/{links['game']}/"

    def ask(place: dict[str, str], path: str, method: str = "GET", **body: object) -> Any:
        headers = {"Authorization": f"Bearer {place['token']}", "Content-Type": "application/json"}
        data = None if method == "GET" else json.dumps(body).encode()
        address = f"{url}/api/v1/games/{links['game']}/turns/{path}"
        return json.loads(_fetch(address, headers, method, data))

    for turn in (1, 2, 3):
        for seat, text in _POSTS.items():
            ask(links["seats"][seat], f"{turn}/orders/{seat}/", "PUT", text=text, ready=False)
        ask(links["gm"], f"{turn}/lock/", "POST")
        deadline = time.monotonic() + 60
        while "id" not in (preview := ask(links["gm"], f"{turn}/preview/")):
            if time.monotonic() > deadline:
                sys.exit(f"The example's turn {turn} was not resolved.")
            time.sleep(0.2)
        ask(links["gm"], f"{turn}/approve/", "POST", resolution=preview["id"])
        for path in (*_OF_A_GAME, *(f"{turn}/{each}" for each in _OF_A_RESULT)):
            _fetch(pages + path, {})
    if (winner := ask(links["gm"], "3/")["winner"]) != "Duke":
        sys.exit(f"The Duke held every ford, but the example's winner is {winner}.")
    return _fetch(f"{pages}3/record.json", {})


def _fetch(
    url: str, headers: dict[str, str], method: str = "GET", data: bytes | None = None
) -> bytes:
    try:
        with urlopen(Request(url, data, headers, method=method), timeout=60) as reply:
            content: bytes = reply.read()
    except HTTPError as error:
        sys.exit(f"{method} {url} answers {error.code}: {error.read()[:300]!r}")
    return content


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
