import hmac
import re
from collections import Counter
from pathlib import Path

import pytest

from rules import dice as module
from rules.dice import Dice, FixedDie, turn_key
from rules.problems import Refused

KEY = turn_key("secret", ["b", "a"])


def test_the_key_depends_on_every_salt_but_not_on_their_order():
    assert turn_key("secret", ["a", "b"]) == KEY
    assert turn_key("secret", ["a", "c"]) != KEY
    assert turn_key("secret", ["a"]) != KEY


def test_a_roll_does_not_depend_on_the_rolls_before_it():
    busy = Dice(KEY)
    busy.roll("lance", 1, sides=6, count=7)
    assert busy.roll("lance", 2, sides=6, count=9) == Dice(KEY).roll("lance", 2, sides=6, count=9)


def test_a_name_used_again_goes_on_to_new_dice():
    dice = Dice(KEY)
    halves = [dice.roll("lance", sides=100, count=3).faces for _ in range(2)]
    assert halves[0] + halves[1] == Dice(KEY).roll("lance", sides=100, count=6).faces


def test_faces_are_even():
    counts = Counter(Dice(KEY).roll("many", sides=10, count=20_000).faces)
    chi_squared = sum((counts[face] - 2_000) ** 2 / 2_000 for face in range(1, 11))
    assert chi_squared < 27.88  # nine degrees of freedom, p = 0.001


@pytest.mark.parametrize("key_length", [0, 32, 64, 65, 200])
def test_a_face_is_the_first_number_from_hmac_that_favours_no_face(key_length):
    # With so many sides, every other number is drawn again.
    key, sides = bytes(range(key_length)), 2**31 + 1
    for index in range(20):
        digests = (hmac.digest(key, f"żar#{index}#{n}".encode(), "sha256") for n in range(99))
        numbers = (int.from_bytes(digest[:4], "big") for digest in digests)
        assert Dice(key).fair_face("żar", index, sides) == 1 + next(n for n in numbers if n < sides)


def test_a_given_list_is_used_in_order_and_then_the_key_takes_over():
    dice = Dice(KEY, {"lance": (6, 1), "ram": (2, 3), "nova": 4})
    roll = dice.roll("lance", 1, sides=6, count=3)
    assert (roll.faces, roll.given) == ((6, 1, Dice(KEY).fair_face("lance/1", 2, 6)), (0, 1))
    assert dice.roll("nova", sides=6, count=2).faces == (4, 4)
    assert dice.unused == {"ram": (2, 3), "nova": 4}


def test_a_die_that_the_gm_overrules_does_not_shift_the_given_list():
    dice = Dice(KEY, {"lance": (6, 5, 4)}, [FixedDie("lance", 1, 1)])
    assert dice.roll("lance", sides=6, count=3).faces == (6, 1, 4)


def test_a_given_face_that_the_die_lacks_is_refused():
    with pytest.raises(Refused, match=r"dice\.lance: A given die shows 7, but that die has 6"):
        Dice(KEY, {"lance": 7}).roll("lance", sides=6)


def test_the_documented_vectors_hold():
    page = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
    vectors = page.partition("### Test vectors")[2].partition("##")[0]
    secret, committed, *salts, key, lances, advantage = re.findall(r"\| `([0-9a-f ]+)` \|", vectors)
    assert module.commitment(secret) == committed
    assert module.salt('{"ships":[]}', "first nonce") == salts[0]
    assert module.salt('{"name":"Orzeł"}', "second nonce") == salts[1]
    assert turn_key(secret, salts).hex() == key
    dice = Dice(bytes.fromhex(key))
    assert dice.roll("lance", 3, 1, sides=6, count=8).faces == tuple(map(int, lances.split()))
    assert dice.roll("advantage", 1, sides=10, count=8).faces == tuple(map(int, advantage.split()))
