"""Split a pasted forum page, chat or private message into posts. Needs no Django."""

from gm_portal.channels.threads.posts import Dropped, Post
from gm_portal.channels.threads.splitting import MAX_CHARACTERS, split_thread

__all__ = ["MAX_CHARACTERS", "Dropped", "Post", "split_thread"]
