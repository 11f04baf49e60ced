"""New orders for a wave or for boarding torpedoes in flight (G24, G25)."""

from rules.gothic.orders import Redirect, Target
from rules.gothic.parser.attacks import ITSELF, take_guarded
from rules.gothic.parser.moves import take_angle
from rules.gothic.parser.reader import Reader
from rules.gothic.parser.targets import take_numbered_ordnance, take_targets


def read_redirect(reader: Reader) -> bool:
    start = reader.cursor.position
    if "at" in reader.filler():
        return False
    reader.take("chase")
    number = take_numbered_ordnance(reader)
    if number is None:
        return False
    piece = reader.view.in_flight(number)
    if piece is None and not reader.sees(":"):
        return False
    reader.take_dash()
    reader.take("go", "fire")
    targets = take_guarded(reader)
    if targets is None:
        targets = take_targets(reader)
    if targets == (ITSELF,):
        targets = (Target("ship", piece.launcher if piece else 0),)
    if targets and reader.sees("turn", ahead=1):
        reader.take(",")
    reader.take("turn")
    turn = take_angle(reader)
    if targets is None and turn is None and not reader.take("wait", "stay", "forward"):
        reader.refuse("gothic.post.which_target", start)
    elif targets != ():
        redirect = Redirect(ordnance=number, targets=targets or (), turn=turn or 0)
        reader.redirects.append((redirect, reader.cursor.span_from(start)))
    return True
