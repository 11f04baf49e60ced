"""A galaxy's last look, and its start."""

from msgspec.structs import replace

from campaigns.editor.exporting import scenario_of
from campaigns.editor.importing import read_draft
from campaigns.editor.parts import Parts
from campaigns.mirroring import follow_head
from campaigns.models import Campaign
from gm_portal.running.starting import OptionsForm
from gm_portal.turns.models import Game
from rules.events import GM
from rules.galaxy.drawing import draw
from rules.galaxy.view import view
from rules.problems import Refused
from rules.scene import Scene


def preview(parts: Parts) -> Scene | None:
    """The game's own map, without the forces that have no place yet."""
    if not parts.sectors:
        return None
    try:
        state = read_draft(scenario_of(parts))
    except Refused:
        return None
    afloat = {force.id for force in state.forces if force.sector}
    placed = (f for f in state.forces if f.sector or f.planet or f.carrier in afloat)
    return draw(view(replace(state, forces=tuple(placed)), GM, {}), (), None)


def start_campaign(campaign: Campaign, options: OptionsForm) -> Game:
    """Host the galaxy. From here on its rows follow the game. The campaign must be locked."""
    assert campaign.owner is not None
    game = options.start(campaign.owner)
    # Every new game gets rows of its own, and the editor's campaign takes their place.
    Campaign.objects.filter(game=game).delete()
    campaign.game = game
    campaign.save(update_fields=["game"])
    follow_head(game)
    return game
