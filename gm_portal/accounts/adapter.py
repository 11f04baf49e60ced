"""The portal's rules for allauth: who may sign up, and which e-mail is sent."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.utils.translation import gettext as _

from gm_portal.accounts import mail_failures, rate_limits
from gm_portal.accounts.invitations import is_signup_open
from gm_portal.site.rate_limits import RateLimit, visitor_of

_log = logging.getLogger(__name__)
_SENT_MESSAGE = "account/messages/email_confirmation_sent.txt"
_RESET_MAIL = "account/email/password_reset_key"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]  # allauth has no types
    # allauth makes an adapter for each use, so this is the limit that one mail has drawn on.
    _drawn_on: RateLimit | None = None

    def is_open_for_signup(self, request: Any) -> bool:
        return is_signup_open()

    def send_confirmation_mail(self, request: Any, emailconfirmation: Any, signup: bool) -> None:
        """Past a mailbox's limit the page says the same, or it would tell who uses the address."""
        email = emailconfirmation.email_address.email
        if not rate_limits.CONFIRMATIONS_FROM_VISITOR.take(visitor_of(request)):
            self._say_unsent()
        elif self._draw_on(rate_limits.CONFIRMATIONS_TO_MAILBOX, email):
            super().send_confirmation_mail(request, emailconfirmation, signup)

    def send_password_reset_mail(self, user: Any, email: str, context: dict[str, Any]) -> None:
        confirmed = EmailAddress.objects.filter(user=user, email=email.lower(), verified=True)
        limit = rate_limits.CONFIRMED_RESETS if confirmed else rate_limits.UNCONFIRMED_RESETS
        if self._draw_on(limit, email):
            super().send_password_reset_mail(user, email, context)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Let a sign-up succeed while the mail server is down, and say what happened."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            _log.error("The mail server did not take a message: %s", error)
            mail_failures.note(error)
            if self._drawn_on:
                self._drawn_on.give_back(rate_limits.mailbox_of(email))
            # A reset is mailed only to a registered address, so its failure would give that away.
            if template_prefix != _RESET_MAIL:
                self._say_unsent()

    def _draw_on(self, limit: RateLimit, email: str) -> bool:
        self._drawn_on = limit
        return limit.take(rate_limits.mailbox_of(email))

    def _say_unsent(self) -> None:
        self.request.mail_failed = True
        messages.error(self.request, _("The e-mail could not be sent. Try again later."))

    def add_message(
        self, request: Any, level: int, message_template: str | None = None, *args: Any, **rest: Any
    ) -> None:
        unsent = not settings.EMAIL_ENABLED or hasattr(request, "mail_failed")
        if not (unsent and message_template == _SENT_MESSAGE):
            super().add_message(request, level, message_template, *args, **rest)
