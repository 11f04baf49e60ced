from tactical.hexfleet.form import HexFleetForm
from tactical.hexfleet.library import HexFleetShelf
from tactical.hexfleet.setup import HexFleetKit
from tactical.setup.kit import BattlePages

PAGES = BattlePages(order_form=HexFleetForm, shelf=HexFleetShelf(), kit=HexFleetKit(), tab=2)
