"""`{% load signup %}`"""

from django import template

from gm_portal.accounts.invitations import is_signup_open

register = template.Library()
register.simple_tag(is_signup_open)
