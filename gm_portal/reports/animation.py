"""A turn as a moving picture."""

import math
from io import BytesIO
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gm_portal.reports.palette import Theme, colour
from gm_portal.reports.png import write_png
from rules.scene import WIDTH, Scene, Shape, Token

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_FRAMES = 16
_MAX_PIXELS = 12_000_000
"""In all frames together: a tall picture gets fewer of them."""
_FIRST_MS, _STEP_MS, _LAST_MS = 1200, 800, 3500
_BAR_HEIGHT = 4


def scene_at(scene: Scene, step: int) -> Scene:
    """The picture just after the event with that index; -1 is the start of the turn.

    A token's note tells how the turn left it, so notes appear only with the last event.
    """
    if step >= max(steps_of(scene)):
        return scene
    tokens = (*(token for until, token in scene.gone if step < until), *scene.tokens)
    return replace(
        scene,
        shapes=_shapes_at(scene.shapes, step),
        labels=tuple(label for label in scene.labels if _has_come(label.step, step)),
        tokens=tuple(_token_at(token, step) for token in tokens if _has_appeared(token, step)),
        gone=(),
    )


def steps_of(scene: Scene) -> list[int]:
    """The start, and every event at which the picture changes, in order."""
    tokens = (*scene.tokens, *(token for _, token in scene.gone))
    marks = (*scene.shapes, *scene.labels, *(shape for token in tokens for shape in token.shapes))
    steps = {step for mark in marks for step in (mark.step, mark.until)}
    steps.update(until for until, _ in scene.gone)
    for token in tokens:
        steps.add(token.lost_at)
        steps.update(stop.step for stop in token.trail)
    return sorted({-1, *(step for step in steps if step is not None)})


def write_gif(scene: Scene, language: str, *, theme: Theme = "light") -> bytes:
    """The turn on a loop, in at most ``MAX_FRAMES`` frames; a long turn takes bigger strides."""
    from PIL import Image

    most = max(2, min(MAX_FRAMES, int(_MAX_PIXELS / (WIDTH * scene.height))))
    pictures: list[Image.Image] = [
        Image.open(BytesIO(write_png(scene_at(scene, step), language, theme=theme)))
        for step in _spread(steps_of(scene), most)
    ]
    frames = _in_one_palette(_with_progress_bar(pictures, theme))
    durations = [_FIRST_MS, *[_STEP_MS] * (len(frames) - 1)]
    durations[-1] = _LAST_MS
    gif = BytesIO()
    frames[0].save(gif, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return gif.getvalue()


def _has_come(moment: int | None, step: int) -> bool:
    return moment is None or moment <= step


def _shapes_at(shapes: tuple[Shape, ...], step: int) -> tuple[Shape, ...]:
    return tuple(
        replace(shape, until=None)
        for shape in shapes
        if _has_come(shape.step, step) and (shape.until is None or step < shape.until)
    )


def _has_appeared(token: Token, step: int) -> bool:
    """A piece that the turn brings, such as a salvo, has no stop at its start."""
    return not token.trail or token.trail[0].step <= step


def _token_at(token: Token, step: int) -> Token:
    token = replace(
        token,
        note="",
        shapes=_shapes_at(token.shapes, step),
        lost_at=token.lost_at if _has_come(token.lost_at, step) else None,
    )
    if not token.trail:
        return token
    reached = tuple(stop for stop in token.trail if stop.step <= step) or token.trail[:1]
    return replace(token, at=reached[-1].at, heading=reached[-1].heading, trail=reached)


def _spread(steps: list[int], most: int) -> list[int]:
    if len(steps) <= most:
        return steps
    return [steps[math.ceil(frame * (len(steps) - 1) / (most - 1))] for frame in range(most)]


def _with_progress_bar(pictures: list["Image"], theme: Theme) -> list["Image"]:
    from PIL import Image

    height = max(picture.height for picture in pictures) + _BAR_HEIGHT
    frames = []
    for index, picture in enumerate(pictures):
        frame = Image.new("RGB", (WIDTH, height), colour("panel", theme))
        frame.paste(picture)
        done = WIDTH * index // max(len(pictures) - 1, 1)
        frame.paste(colour("accent", theme), (0, height - _BAR_HEIGHT, done, height))
        frames.append(frame)
    return frames


def _in_one_palette(frames: list["Image"]) -> list["Image"]:
    """Shared colours keep the board from flickering, and let the file store only what changes."""
    from PIL import Image

    palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
