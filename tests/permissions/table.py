"""Who may use each route of a game, by method. The seat in an address is the player's."""

OWNER = frozenset({"GM"})
GMS = OWNER | {"co-GM"}
SEAT = GMS | {"player"}
MEMBERS = SEAT | {"rival", "spectator"}
ANYONE = MEMBERS | {"replaced player", "visitor"}
"""In a private game this means its members: to others it does not exist."""

OPEN_TURN = {
    "results:game": {"GET": ANYONE},
    "results:pulse": {"GET": ANYONE},
    "results:history": {"GET": ANYONE},
    "results:rulings": {"GET": ANYONE},
    "results:switch": {"POST": MEMBERS},
    "embeds:dice": {"GET": ANYONE},
    "embeds:feed": {"GET": ANYONE},
    "embeds:status": {"GET": ANYONE},
    "table:orders": {"GET": SEAT, "POST": SEAT},
    "table:draft": {"GET": SEAT},
    "table:sent": {"GET": SEAT},
    "table:sandbox": {"GET": SEAT, "POST": SEAT},
    "clock:settings": {"GET": GMS, "POST": GMS},
    "notices:settings": {"GET": MEMBERS, "POST": MEMBERS},
    "posting:settings": {"GET": GMS, "POST": GMS},
    "operations:archive": {"GET": GMS},
    "operations:api_archive": {"GET": GMS},
    "desk:review": {"GET": GMS},
    "desk:paste": {"GET": GMS, "POST": GMS},
    "desk:house_rules": {"GET": GMS, "POST": GMS},
    "desk:choose_rollback": {"GET": GMS},
    "desk:end": {"GET": GMS, "POST": GMS},
    "desk:lock": {"POST": GMS},
    "desk:skip": {"POST": GMS},
    "people:members": {"GET": GMS},
    "people:invite": {"GET": GMS, "POST": GMS},
    "people:member": {"GET": GMS, "POST": GMS},
    "people:seat": {"GET": GMS, "POST": GMS},
    "people:handover": {"GET": OWNER, "POST": OWNER},
    "people:own": {"GET": MEMBERS, "POST": MEMBERS},
    "people:settings": {"GET": GMS, "POST": GMS},
    "api:game": {"GET": ANYONE},
    "api:history": {"GET": ANYONE},
    "api:rulings": {"GET": ANYONE},
    "api:dice": {"GET": ANYONE},
    "api:orders": {"GET": SEAT, "PUT": SEAT},
    "api:draft": {"GET": SEAT, "PUT": SEAT},
    "api:odds": {"POST": SEAT},
    "api:sandbox": {"POST": SEAT},
    "api:clock": {"GET": ANYONE, "PATCH": GMS},
    "api:extend": {"POST": GMS},
    "api:notices": {"GET": MEMBERS, "PATCH": MEMBERS},
    "api:destinations": {"POST": MEMBERS},
    "api:destination": {"DELETE": MEMBERS},
    "api:destination_test": {"POST": MEMBERS},
    "api:posting": {"GET": GMS},
    "api:targets": {"POST": GMS},
    "api:target": {"PATCH": GMS, "DELETE": GMS},
    "api:target_test": {"POST": GMS},
    "api:target_latest": {"POST": GMS},
    "api:post_decision": {"POST": GMS},
    "api:review": {"GET": GMS},
    "api:lock": {"POST": GMS},
    "api:skip": {"POST": GMS},
    "api:end": {"POST": GMS},
    "api:paste": {"POST": GMS},
    "api:paste_confirm": {"POST": GMS},
    "api:house_rules": {"GET": GMS, "POST": GMS},
    "api:members": {"GET": GMS, "POST": GMS},
    "api:member": {"PATCH": GMS, "DELETE": GMS},
    "api:member_link": {"POST": GMS},
    "api:replace": {"POST": GMS},
    "api:seat": {"PUT": GMS},
    "api:handover": {"POST": OWNER},
    "api:own": {"GET": MEMBERS, "PATCH": MEMBERS, "DELETE": MEMBERS},
    "api:own_link": {"POST": MEMBERS},
    "api:settings": {"GET": GMS, "PATCH": GMS},
    "api:sharing_link": {"POST": GMS},
}

READY_RESULT = {
    "desk:approve": {"POST": GMS},
    "desk:reopen": {"POST": GMS},
    "desk:fix_orders": {"GET": GMS, "POST": GMS},
    "desk:fix_die": {"GET": GMS, "POST": GMS},
    "desk:roll": {"GET": GMS, "POST": GMS},
    "desk:story": {"GET": GMS, "POST": GMS},
    "desk:pieces": {"GET": GMS},
    "desk:piece": {"GET": GMS, "POST": GMS},
    "desk:take_back": {"POST": GMS},
    "desk:again": {"POST": GMS},
    "api:preview": {"GET": GMS},
    "api:approve": {"POST": GMS},
    "api:reopen": {"POST": GMS},
    "api:fix_orders": {"POST": GMS},
    "api:fix_die": {"GET": GMS, "POST": GMS},
    "api:pieces": {"GET": GMS, "POST": GMS},
    "api:roll": {"POST": GMS},
    "api:story": {"POST": GMS},
    "api:take_back": {"POST": GMS},
    "api:again": {"POST": GMS},
}

PUBLISHED_TURN = {
    "results:turn": {"GET": ANYONE},
    "results:scene": {"GET": ANYONE},
    "results:copy": {"GET": ANYONE},
    "results:map": {"GET": ANYONE},
    "results:private_map": {"GET": SEAT},
    "results:record": {"GET": ANYONE},
    "results:bbcode": {"GET": ANYONE},
    "results:md": {"GET": ANYONE},
    "results:txt": {"GET": ANYONE},
    "embeds:embed": {"GET": ANYONE},
    "embeds:card": {"GET": ANYONE},
    "embeds:animation": {"GET": ANYONE},
    "desk:rollback": {"GET": GMS, "POST": GMS},
    "api:turn": {"GET": ANYONE},
    "api:posts": {"GET": ANYONE},
    "api:addresses": {"GET": ANYONE},
    "api:rollback": {"GET": GMS, "POST": GMS},
}

CAMPAIGN = {
    "campaigns:roster": {"GET": SEAT},
    "campaigns:chronicle": {"GET": ANYONE},
    "api:roster": {"GET": SEAT},
    "api:chronicle": {"GET": ANYONE},
    "api:galaxy_file": {"GET": GMS},
}

BATTLE = {
    "desk:finish": {"POST": GMS},
    "api:finish": {"POST": GMS},
}

TABLES = {
    "open turn": OPEN_TURN,
    "ready result": READY_RESULT,
    "published turn": PUBLISHED_TURN,
    "campaign": CAMPAIGN,
    "battle": BATTLE,
}

FINDS_NOTHING = {
    "api:destination",
    "api:destination_test",
    "api:target",
    "api:target_test",
    "api:target_latest",
    "api:post_decision",
    "desk:piece",
}
"""The request names no row that exists, so those who are let in get 404."""
