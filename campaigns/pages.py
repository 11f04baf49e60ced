from campaigns.orders.form import GalaxyForm
from gm_portal.site.game_pages import Pages

PAGES = Pages(
    order_form=GalaxyForm,
    setup_route="campaigns:index",
    panel="campaigns/panel.html",
    menu="campaigns/nav.html",
    kept_by=lambda account: account.campaigns.filter(game=None),
    urls="campaigns.urls",
    api_urls="campaigns.api_urls",
)
