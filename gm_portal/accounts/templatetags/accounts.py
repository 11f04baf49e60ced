"""Tags for signing up and in: `{% load accounts %}`."""

from urllib.parse import urlencode

from django import template
from django.urls import reverse

from gm_portal.accounts.invitations import is_signup_open
from gm_portal.site.templatetags.portal import way_back

register = template.Library()
register.simple_tag(is_signup_open)


@register.simple_tag(takes_context=True)
def sign_in_url(context: template.Context) -> str:
    """Link to the sign-in page so that it leads back here."""
    request = context["request"]
    on_account_page = request.path.startswith("/accounts/")
    destination = request.GET.get("next", "/") if on_account_page else way_back(request)
    return f"{reverse('account_login')}?{urlencode({'next': destination})}"
