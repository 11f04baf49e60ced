from django.urls import path

from gm_portal.results.views import (
    copy,
    dice,
    exports,
    feed,
    frame,
    game,
    history,
    oembed,
    pictures,
    rules,
    turn,
)
from gm_portal.turns.quotas.gate import quota_free

app_name = "results"

_GAME = "g/<str:game_id>/"
_TURN = _GAME + "<int:number>/"

urlpatterns = [
    path("rules/", rules.index, name="rules_index"),
    path("rules/<slug:ruleset_key>/", rules.rules, name="rules"),
    path("rules/<slug:ruleset_key>/sample.svg", rules.sample, name="sample"),
    path(_GAME, game.live, name="game"),
    path(_GAME + "pulse/", game.pulse, name="pulse"),
    path(_GAME + "as/", quota_free(game.switch), name="switch"),
    path(_GAME + "history/", history.history, name="history"),
    path(_GAME + "rules/", rules.rulings, name="rulings"),
    path(_TURN, turn.result, name="turn"),
    path(_TURN + "scene.svg", turn.scene, name="scene"),
    path(_TURN + "copy/", copy.copy, name="copy"),
    path(_TURN + "private/<int:seat>/map.png", copy.private_map, name="private_map"),
    path(_TURN + "map.png", exports.map_png, name="map"),
    path(_TURN + "record.json", exports.record, name="record"),
    *(
        path(f"{_TURN}report.{ending}", exports.report, {"ending": ending}, name=ending)
        for ending in exports.WRITERS
    ),
    path("oembed/", oembed.oembed, name="oembed"),
    path("embed/light.css", frame.colours, {"theme": "light"}, name="light"),
    path("embed/dark.css", frame.colours, {"theme": "dark"}, name="dark"),
    path(_GAME + "dice/", dice.dice, name="dice"),
    path(_GAME + "feed.atom", feed.feed, name="feed"),
    path(_GAME + "status.png", pictures.status, name="status"),
    path(_TURN + "embed/", frame.embed, name="embed"),
    path(_TURN + "card.png", pictures.card, name="card"),
    path(_TURN + "turn.gif", pictures.animation, name="animation"),
]
