from tactical.gothic.form import GothicForm
from tactical.gothic.library import GothicShelf
from tactical.gothic.setup import GothicKit
from tactical.setup.kit import BattlePages

PAGES = BattlePages(
    order_form=GothicForm,
    shelf=GothicShelf(),
    kit=GothicKit(),
    tab=1,
    urls="tactical.gothic.urls",
    api_urls="tactical.gothic.api_urls",
)
