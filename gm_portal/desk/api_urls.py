from django.urls import path

from gm_portal.desk import api, api_account, api_corrections, api_paste

_GAME = "games/<str:game_id>/"
_TURN = _GAME + "turns/<int:number>/"
_CORRECT = _TURN + "corrections/"

urlpatterns = [
    path("desk/", api_account.Desk.as_view(), name="desk"),
    path("games/", api_account.NewGame.as_view(), name="new_game"),
    path(_GAME + "review/", api.Review.as_view(), name="review"),
    path(_GAME + "finish/", api.Finish.as_view(), name="finish"),
    path(_GAME + "end/", api.End.as_view(), name="end"),
    path(_TURN + "skip/", api.Skip.as_view(), name="skip"),
    path(_TURN + "rollback/", api.Rollback.as_view(), name="rollback"),
    path(_TURN + "paste/", api_paste.Paste.as_view(), name="paste"),
    path(_TURN + "paste/confirm/", api_paste.PasteConfirm.as_view(), name="paste_confirm"),
    path(_CORRECT + "orders/<str:seat>/", api_corrections.Orders.as_view(), name="fix_orders"),
    path(_CORRECT + "dice/", api_corrections.Dice.as_view(), name="fix_die"),
    path(_CORRECT + "pieces/", api_corrections.Pieces.as_view(), name="pieces"),
    path(_CORRECT + "house-rules/", api_corrections.HouseRules.as_view(), name="house_rules"),
    path(_CORRECT + "roll/", api_corrections.Roll.as_view(), name="roll"),
    path(_CORRECT + "story/", api_corrections.Story.as_view(), name="story"),
    path(_CORRECT + "take-back/", api_corrections.TakeBack.as_view(), name="take_back"),
    path(_CORRECT + "again/", api_corrections.Again.as_view(), name="again"),
]
