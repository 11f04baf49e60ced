"""A published resolution's ``record.json``."""

import secrets

import msgspec

from gm_portal.turns.models import Game, Resolution
from gm_portal.turns.storing import as_json
from rules.dice import commitment
from rules.events import PUBLIC, rolls_in, seen_by
from rules.record import Details, Record, hash_of, is_all_public, record_hash, sealed

SEALED = ("record_json", "record_hash", "blind", "is_all_public")
"""The fields that ``seal`` fills in."""


def seal(resolution: Resolution, next_secret: str | None) -> None:
    """Fill in the record's fields of a resolution that is about to be published or withheld."""
    turn = resolution.turn
    game = turn.game
    ruleset = game.ruleset
    events = seen_by(PUBLIC, resolution.events)
    resolution.blind = resolution.blind or secrets.token_hex(32)
    record = Record(
        game=game.pk,
        turn=turn.number,
        ruleset=game.ruleset_key,
        rules_version=resolution.rules_version,
        previous=turn.base.record_hash if turn.base else None,
        commitment=turn.commitment,
        secret=turn.secret,
        salts=turn.salts,
        seeded=bool(game.seed),
        rolls=rolls_in(events),
        events=events,
        state=ruleset.position(ruleset.view(resolution.state, PUBLIC, {})),
        next_commitment=commitment(next_secret) if next_secret else None,
    )
    record = sealed(record, _details(resolution))
    states = [resolution.state, turn.base.state] if turn.base else [resolution.state]
    resolution.is_all_public = is_all_public(ruleset, states, resolution.events)
    resolution.record_hash = record.hash
    resolution.record_json = as_json(msgspec.structs.replace(record, details=None))


def public_record(resolution: Resolution) -> Record:
    """The record less its details."""
    return msgspec.json.decode(resolution.record_json, type=Record)


def is_whole(resolution: Resolution) -> bool:
    """Whether anyone may have the details: they hold no secret, or the game has ended.

    A battle's may tell of standing orders and of forces that the campaign still hides.
    """
    return resolution.is_all_public or resolution.turn.game.root.status == Game.Status.OVER


def record_file(resolution: Resolution) -> bytes:
    """``record.json``, whole when it may be."""
    record = msgspec.json.decode(resolution.record_json)
    if is_whole(resolution):
        record["details"] = _details(resolution)
    return msgspec.json.format(msgspec.json.encode(record), indent=1)


def is_intact(resolution: Resolution) -> bool:
    """Whether the stored result is still the one that its record's hashes cover."""
    record = msgspec.json.decode(resolution.record_json)
    stated = (record["details_hash"], record["hash"], resolution.record_hash)
    digest = record_hash(record)
    return stated == (hash_of(_details(resolution)), digest, digest)


def _details(resolution: Resolution) -> Details:
    """Built from the stored JSON alone, so that later types cannot change what was hashed."""
    turn = resolution.turn
    frozen = msgspec.json.decode(resolution.frozen_json)
    return Details(
        blind=resolution.blind,
        scenario=None if turn.base else turn.game.scenario_json,
        before=msgspec.json.decode(turn.base.state_json) if turn.base else None,
        inputs=frozen["inputs"],
        nonces=frozen["nonces"],
        after=msgspec.json.decode(resolution.state_json),
        events=msgspec.json.decode(resolution.events_json),
    )
