"""Sending a notice through the operator's own mail server."""

import smtplib
from contextlib import suppress

from django.core import mail

from gm_portal.channels.failures import Reason, Undelivered
from gm_portal.channels.notices.wording import Letter


def send(address: str, letter: Letter) -> None:
    """Hand a letter over, or raise ``Undelivered``."""
    headers = {
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{letter.stop_url}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    server = mail.get_connection()
    message = mail.EmailMessage(
        letter.subject, letter.body, to=[address], headers=headers, connection=server
    )
    try:
        server.open()
    except OSError:
        raise Undelivered(Reason.UNREACHABLE) from None
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(min(code for code, _words in error.recipients.values())) from None
    except smtplib.SMTPResponseException as error:
        raise _refusal(error.smtp_code) from None
    except OSError:
        raise Undelivered(Reason.NO_REPLY) from None
    finally:
        with suppress(OSError):
            server.close()


def _refusal(code: int) -> Undelivered:
    # SMTP's 4xx means "not now".
    return Undelivered(Reason.RATE_LIMIT if 400 <= code < 500 else Reason.REFUSED)
