"""XenForo's REST API: https://docs.xenforo.com/api"""

import re
from typing import Any
from urllib.parse import SplitResult

from gm_portal.channels.failures import Reason, Undelivered
from gm_portal.channels.posting.forums.base import Forum, Map, Place, dig, number_in

# With friendly addresses or without: /threads/title.12/ or /index.php?threads/title.12/
_ADDRESS = re.compile(
    r"([^?]*?)/(?:index\.php[?/])?threads/(?:[^/]*\.)?(\d{1,18})(?:[/?&].*)?", re.ASCII
)
_FLOODING = "must_wait_x_seconds_before_performing_this_action"


class XenForo(Forum):
    @staticmethod
    def place_in(address: SplitResult) -> Place | None:
        found = _ADDRESS.fullmatch(f"{address.path}?{address.query}")
        if found is None:
            return None
        return Place(f"{address.scheme}://{address.netloc}{found[1]}", found[2])

    def headers(self) -> dict[str, str]:
        # Only a super user key takes a user.
        user = {"XF-Api-User": self.target.user} if self.target.user else {}
        return {"XF-Api-Key": self.key, **user}

    def post(self, text: str, picture: Map | None) -> str:
        fields = {"thread_id": self.target.thread, "message": text}
        if picture:
            reply = self.upload(
                "/api/attachments/new-key",
                data={"type": "post", "context[thread_id]": self.target.thread},
                files={"attachment": picture.file},
            )
            if attachment := number_in(reply, "attachment", "attachment_id"):
                shown = f"[ATTACH=full]{attachment}[/ATTACH]"
                fields["message"] = text.replace(picture.markup, shown)
                fields["attachment_key"] = str(reply.get("key"))
        reply = self.call("POST", "/api/posts/", data=fields)
        if number := number_in(reply, "post", "post_id"):
            return f"{self.target.base_url}/index.php?posts/{number}/"
        raise Undelivered(Reason.ODD_REPLY)

    def complaint(self, reply: dict[str, Any]) -> tuple[object, object]:
        error = dig(reply, "errors", 0)
        is_flooding = dig(error, "code") == _FLOODING
        wait = (dig(error, "params", "count") or 30) if is_flooding else None
        return dig(error, "message"), wait
