from tactical.army.form import ArmyForm
from tactical.army.library import ArmyShelf
from tactical.army.setup import ArmyKit
from tactical.setup.kit import BattlePages

PAGES = BattlePages(order_form=ArmyForm, shelf=ArmyShelf(), kit=ArmyKit(), tab=3)
