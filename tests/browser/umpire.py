"""The GM's part in a browser test, through the API."""

import requests


class Umpire:
    """`battle` is the id of one of the game's battles, where the same token works."""

    def __init__(self, portal, game, battle=None):
        self._portal = portal
        self._url = f"{portal.url}/api/v1/games/{battle or game['game']}/"
        self._headers = {"Authorization": f"Bearer {game['gm']['token']}"}

    def _call(self, method, path="", **body):
        url = self._url + path
        reply = requests.request(method, url, json=body or None, headers=self._headers, timeout=60)
        assert reply.ok, reply.text
        return reply

    @property
    def result(self):
        return self._call("GET").json()

    def post(self, turn, seat, text):
        self._call("PUT", f"turns/{turn}/orders/{seat}/", text=text)

    def relink(self, seat):
        members = self._call("GET", "members/").json()["members"]
        [member] = (each for each in members if each["seat"] == seat)
        self._call("POST", f"members/{member['id']}/link/")

    def preview(self, turn):
        """Lock the turn, and give the id of its result."""
        self._call("POST", f"turns/{turn}/lock/")
        preview = f"turns/{turn}/preview/"
        self._portal.wait_until(lambda: self._call("GET", preview).status_code == 200)
        return self._call("GET", preview).json()["id"]

    def publish(self, turn):
        self._call("POST", f"turns/{turn}/approve/", resolution=self.preview(turn))
        self.wait_past(turn)

    def wait_past(self, turn):
        self._portal.wait_until(lambda: self.result["turn"] != turn)
