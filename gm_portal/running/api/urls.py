from django.urls import path

from gm_portal.running.api import account, corrections, paste, steps

_GAME = "games/<str:game_id>/"
_TURN = _GAME + "turns/<int:number>/"
_CORRECT = _TURN + "corrections/"

urlpatterns = [
    path("desk/", account.Desk.as_view(), name="desk"),
    path("games/", account.NewGame.as_view(), name="new_game"),
    path(_GAME + "review/", steps.Review.as_view(), name="review"),
    path(_GAME + "finish/", steps.Finish.as_view(), name="finish"),
    path(_GAME + "end/", steps.End.as_view(), name="end"),
    path(_TURN + "skip/", steps.Skip.as_view(), name="skip"),
    path(_TURN + "rollback/", steps.Rollback.as_view(), name="rollback"),
    path(_TURN + "paste/", paste.Paste.as_view(), name="paste"),
    path(_TURN + "paste/confirm/", paste.PasteConfirm.as_view(), name="paste_confirm"),
    path(_CORRECT + "orders/<str:seat>/", corrections.Orders.as_view(), name="fix_orders"),
    path(_CORRECT + "dice/", corrections.Dice.as_view(), name="fix_die"),
    path(_CORRECT + "pieces/", corrections.Pieces.as_view(), name="pieces"),
    path(_CORRECT + "house-rules/", corrections.HouseRules.as_view(), name="house_rules"),
    path(_CORRECT + "roll/", corrections.Roll.as_view(), name="roll"),
    path(_CORRECT + "story/", corrections.Story.as_view(), name="story"),
    path(_CORRECT + "take-back/", corrections.TakeBack.as_view(), name="take_back"),
    path(_CORRECT + "again/", corrections.Again.as_view(), name="again"),
]
