from gm_portal.site.game_pages import Pages
from tactical.army.form import ArmyForm

PAGES = Pages(order_form=ArmyForm, setup_route="tactical:setup")
