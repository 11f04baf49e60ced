"""Pictures as PNG, drawn with our own fonts so that every machine gives the same result."""

from io import BytesIO

from gm_portal.reports.lettering import FAMILY, FONT_FILES
from gm_portal.reports.palette import Theme
from gm_portal.reports.svg import write_svg
from rules.scene import Scene

MAX_SCALE = 4


def write_png(scene: Scene, language: str, *, theme: Theme = "light", scale: float = 1) -> bytes:
    """A scene, ``scale`` times 690 pixels wide."""
    return rasterise(write_svg(scene, language, theme=theme), scale)


def with_palette(png: bytes) -> bytes:
    """The same opaque picture in 256 colours, at less than half the size."""
    from PIL import Image

    lean = BytesIO()
    picture = Image.open(BytesIO(png)).convert("RGB")
    picture.quantize().save(lean, "PNG", optimize=True)
    return lean.getvalue()


def rasterise(svg: str, scale: float = 1) -> bytes:
    """Only for SVG that this package wrote: the renderer would follow another's file links."""
    import resvg_py

    if not 0 < scale <= MAX_SCALE:
        raise ValueError(f"scale must be above 0 and at most {MAX_SCALE}, not {scale}")
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        zoom=float(scale),
        skip_system_fonts=True,
        font_files=[str(path) for path in FONT_FILES.values()],
        font_family=FAMILY,
        sans_serif_family=FAMILY,
    )
