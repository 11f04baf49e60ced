from gm_portal.site.game_pages import Pages
from tactical.gothic.form import GothicForm

PAGES = Pages(order_form=GothicForm, setup_route="tactical:setup")
