"""Discourse's API: https://docs.discourse.org/"""

import re
from typing import Any
from urllib.parse import SplitResult, quote

from gm_portal.channels.failures import Reason, Undelivered
from gm_portal.channels.posting.forums.base import Forum, Map, Place, dig, number_in

# A slug is never a number, so /t/12/3 is the third post of topic 12.
_PATH = re.compile(r"(.*?)/t/(?:(?!\d+/)[^/]+/)?(\d{1,18})(?:/\w+)?/?", re.ASCII)
_UPLOAD = re.compile(r"upload://[\w.]{1,40}", re.ASCII)


class Discourse(Forum):
    @staticmethod
    def place_in(address: SplitResult) -> Place | None:
        found = _PATH.fullmatch(address.path)
        if found is None:
            return None
        return Place(f"{address.scheme}://{address.netloc}{found[1]}", found[2])

    def headers(self) -> dict[str, str]:
        # A key for a single user needs no name.
        user = {"Api-Username": quote(self.target.user)} if self.target.user else {}
        return {"Api-Key": self.key, **user}

    def post(self, text: str, picture: Map | None) -> str:
        if picture:
            text = text.replace(picture.markup, self._uploaded(picture))
        topic = self.target.thread
        reply = self.call("POST", "/posts.json", json={"topic_id": int(topic), "raw": text})
        if number := number_in(reply, "post_number"):
            return f"{self.target.base_url}/t/{topic}/{number}"
        if reply.get("action") == "enqueued":
            # It waits for a moderator, and has no address yet.
            return ""
        raise Undelivered(Reason.ODD_REPLY)

    def complaint(self, reply: dict[str, Any]) -> tuple[object, object]:
        return dig(reply, "errors", 0), dig(reply, "extras", "wait_seconds")

    def _uploaded(self, picture: Map) -> str:
        # Older versions call the field "type".
        fields = {"upload_type": "composer", "type": "composer", "synchronous": "true"}
        reply = self.upload("/uploads.json", data=fields, files={"file": picture.file})
        found = _UPLOAD.fullmatch(str(reply.get("short_url")))
        return f"{picture.markup.rpartition('](')[0]}]({found[0]})" if found else picture.markup
