"""Django's sessions in the database, read by a prepared query."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from gm_portal.site.prepared import prepared

_with_key = prepared(lambda key: Session.objects.filter(session_key=key))


# The name salts the signatures of stored sessions.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _with_key(self.session_key):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None
