from gm_portal.site.game_pages import Pages
from tactical.hexfleet.form import HexFleetForm

PAGES = Pages(order_form=HexFleetForm, setup_route="tactical:setup")
