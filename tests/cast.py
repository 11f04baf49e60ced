"""The fixed cast of the web tests: hosted games, and people at their browsers."""

from dataclasses import replace

from django.test import Client

from gm_portal.turns import locking, publishing, submissions, waves
from gm_portal.turns.loading import load_game
from gm_portal.turns.models import Game, Member
from rules.events import Viewer
from rules.gamefile import read_game_file
from rules.registry import scenario_files

# Posting order G3, G1, G2 in the first turn. Only advantage is given, so other dice are rolled.
THREE_CAPTAINS = """
ruleset: hexfleet
title: Three captains
dice: {advantage: [5, 8, 1]}
setup:
  seats:
    G1: {aliases: [Marek], ships: [{name: Orzeł, hex: "01:02", facing: SE}]}
    G2: {aliases: [Kasia], ships: [{name: Excelsior, hex: "04:03", facing: N}]}
    G3: {aliases: [Zbyszek], ships: [{name: Burza, hex: "05:06", facing: N}]}
"""
POSTS = {"G3": "forward 1", "G1": "na 03:03 z atakiem na Excelsiora", "G2": "fire at Orzeł"}


class Hosted:
    """A game in the database. Each property reads it afresh."""

    def __init__(self, game):
        self.id = game.pk
        self.url = f"/g/{game.pk}/"

    @property
    def game(self):
        return Game.objects.get(pk=self.id)

    @property
    def turn(self):
        return self.game.live_turn()

    @property
    def preview(self):
        return locking.current_resolution(self.turn)

    @property
    def battles(self):
        return [Hosted(battle) for battle in locking.battles_of(self.turn)]

    def seat(self, name):
        return self.game.seats.get(name=name)

    def member(self, who):
        """`who` is "gm" or a seat's name."""
        members = self.game.root.members.filter(revoked_at=None)
        found = members.filter(role="gm") if who == "gm" else members.filter(seat__name=who)
        return found.first()

    def invite(self, role, seat=None):
        return Member.objects.create(game=self.game, role=role, seat=seat and self.seat(seat))

    def browser(self, who=None):
        """A client that has opened the link of a member, of "gm" or of a seat; or a visitor's."""
        client = Client()
        if who is not None:
            member = who if isinstance(who, Member) else self.member(who)
            client.post(f"/join/{member.token}/")
        return client

    def bot(self, who):
        member = who if isinstance(who, Member) else self.member(who)
        return Client(headers={"Authorization": f"Bearer {member.token}"})

    def view(self, seat):
        game = self.game
        return waves.live_view(game, game.live_turn(), Viewer(seat))

    def post(self, seat, post=None, **options):
        """Submit text or typed orders; with neither, the default commander's."""
        game = self.game
        turn = game.live_turn()
        if post is None:
            post = game.ruleset.command(waves.live_view(game, turn, Viewer(seat)))
        return submissions.submit(turn, game.seats.get(name=seat), post, **options)

    def resolve(self, posts=None):
        """Post for every asked seat, or for those in `posts`; lock; and give the preview."""
        turn = self.turn
        for seat in turn.asked:
            if (posts is None or seat in posts) and seat not in self.turn.shown:
                assert self.post(seat, posts and posts[seat]).submission
        locking.lock(turn)
        return locking.current_resolution(turn)

    def play(self, posts=None):
        """Resolve and publish one turn, and give its resolution."""
        resolution = self.resolve(posts)
        publishing.approve(resolution.turn, resolution.pk)
        return type(resolution).objects.get(pk=resolution.pk)


def host(text=THREE_CAPTAINS, **options):
    return Hosted(load_game(read_game_file(text), **options))


def host_demo(key, seed=None, **options):
    """A ruleset's demo scenario."""
    return Hosted(
        load_game(replace(read_game_file(scenario_files(key)["demo"]), seed=seed), **options)
    )
