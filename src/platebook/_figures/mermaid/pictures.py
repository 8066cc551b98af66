"""Icons and images, in labels and as nodes. One that cannot be drawn leaves a placeholder."""

import re
from base64 import b64encode

from platebook._base.diagnostics import SourceError, did_you_mean
from platebook._figures.graphs.drawing import with_class
from platebook._figures.graphs.icons import Icon, all_icons, fallback_icon, find_icon
from platebook._figures.mermaid.placeholders import ICON_PACK, Placeholders
from platebook._figures.svg.tree import Element, discard, tag

_IN_LABEL = re.compile(
    r"\b(?P<prefix>fa[bklrs]?):(?P<name>fa-[\w-]+)"
    r"""|<i class=["'](?P<classes>fa[\w -]+)["']>\s*</i>|(?P<image><img\b[^<>\n]*>)"""
)
_NAME = r"(?P<icon>(?P<prefix>[\w-]+):(?P<name>[\w-]+))"
_NOT_BUILT_IN = r"(?!(?:cloud|database|disk|internet|server|blank|unknown)\))"
_SERVICE = r"(?P<icon>(?:(?P<prefix>[\w-]+):)?(?P<name>[\w-]+))"
_DATA = r"""(?P<id>[\w-]+)@\{(?:"[^"]*"|[^}"])*?"""
_AS_NODE = {
    "flowchart": rf"""{_DATA}\bicon\s*:\s*["']?{_NAME}""",
    "architecture-beta": rf"(?m)^[ \t]*(?:service|group) +[\w-]+ *\({_NOT_BUILT_IN}{_SERVICE}\)",
    "treeView-beta": rf"\bicon\({_NAME}\)",
}
_IMAGE_NODE = re.compile(rf"""{_DATA}(?P<entry>\bimg\s*:\s*["']?(?P<file>[^"',}}\n]+)["']?)""")
# A mind map's icon has a line of its own, after its node's line and that of any classes.
_AFTER_NODE = re.compile(
    r"""(?m)^(?P<start>[ \t]*(?![\s:])(?:[^(\[{)\n]*[(\[{)]+(?:"`?)?)?+)"""
    r"(?P<rest>(?:(?<=`)[^`]*`)?.*\n(?:[ \t]*(?::::.*)?\n)*[ \t]*)::icon\((?P<classes>.*)\)"
)
_IMAGE_SIDE = 96
_SERVICE_TILE = (
    '<rect width="80" height="80" fill="#087ebf"/>'
    '<svg x="16" y="16" width="48" height="48" viewBox="0 0 {} {}"><path fill="#fff" d="{}"/></svg>'
)


class Pictures:
    def __init__(self, placeholders: Placeholders):
        self._placeholders, self._context = placeholders, placeholders.context
        self._images: dict[str, bytes] = {}

    def rewritten(self, source: str, body: int, kind: str) -> str:
        """The source, line for line, with names for its pictures that the engine knows."""
        head = source[:body]
        source = re.sub(".", " ", head) + source[body:]
        if kind in _AS_NODE:
            source = re.sub(_AS_NODE[kind], lambda found: self._icon_node(found, kind), source)
        if kind == "flowchart":
            source = _IMAGE_NODE.sub(self._image_node, source)
        if kind in {"mindmap", "kanban"}:
            source = _AFTER_NODE.sub(self._before_label, source)
        return head + _IN_LABEL.sub(self._in_label, source)[body:]

    def show_images(self, root: Element) -> None:
        """The engine reads no files and drew an icon for each image, so swap the images in."""
        for node in with_class(root, "icon-shape"):
            if data := self._images.get(node.get("id", "")):
                for place in list(node.iter("{*}svg")):
                    place.tag, place[:] = tag("image"), []
                    place.set("href", f"data:;base64,{b64encode(data).decode()}")
                    discard(place, "viewBox")

    def _in_label(self, found: re.Match[str]) -> str:
        if found["image"]:
            self._warn(found, "a label cannot hold an image", 'make it a node: A@{ img: "a.png" }')
            return self._placeholders.icon(fallback_icon("image"))
        return self._placeholders.icon(self._icon(found))

    def _before_label(self, found: re.Match[str]) -> str:
        return f"{found['start']}{self._placeholders.icon(self._icon(found))} {found['rest']}"

    def _icon_node(self, found: re.Match[str], kind: str) -> str:
        name = self._registered(self._icon(found), found, is_tile=kind == "architecture-beta")
        return _replaced(found, "icon", name)

    def _image_node(self, found: re.Match[str]) -> str:
        try:
            if re.match(r"(?i)https?:|data:|//", file := found["file"].strip()):
                raise SourceError("only files are read", "save it beside the diagram")
            self._images[found["id"]] = self._context.read(file)
        except SourceError as error:
            self._warn(found, f"the image {file[:80]!r} is left out: {error.message}", error.hint)
        data = found.string[found.start() :].partition("}")[0]
        size = "" if re.search(r"\b[hw]\s*:|\n", data) else f", h: {_IMAGE_SIDE}"
        name = self._registered(fallback_icon("image"), found, is_tile=False)
        return _replaced(found, "entry", f'icon: "{name}"{size}')

    def _icon(self, found: re.Match[str]) -> Icon:
        parts = found.groupdict("")
        prefix, names = parts.get("prefix", ""), [parts.get("name", "")]
        if classes := parts.get("classes", "").split():
            prefix = "far" if "fa-regular" in classes else classes[0]
            names = [name.removeprefix(f"{prefix}-") for name in classes[1:] or classes]
        icon = next(filter(None, (find_icon(name, prefix) for name in names)), None)
        if icon is None or not prefix.startswith("fa"):
            name = names[-1].removeprefix("fa-")
            shown = "Font Awesome's of that name" if icon else "a question mark"
            hint = did_you_mean(name, all_icons(), "use one of Font Awesome's free icons")
            hint = f"write fa:{name}" if icon else hint
            asked = f"{prefix}:{name}".lstrip(":")
            self._warn(found, f"there is no icon {asked!r}, so {shown} is drawn", hint)
        return icon or fallback_icon()

    def _registered(self, icon: Icon, found: re.Match[str], is_tile: bool) -> str:
        if not self._placeholders.measured:
            message = "on this system a node's icon is drawn as a question mark"
            self._warn(found, message, "put it in the label, as fa:fa-user")
        body, (width, height) = f'<path fill="currentColor" d="{icon.path}"/>', icon.box
        if is_tile:
            body, width, height = _SERVICE_TILE.format(*icon.box, icon.path), 80, 80
        icons = self._placeholders.node_icons
        icons[name := f"icon-{len(icons)}"] = {"body": body, "width": width, "height": height}
        return f"{ICON_PACK}:{name}"

    def _warn(self, found: re.Match[str], message: str, hint: str) -> None:
        line = found.string.count("\n", 0, found.end()) + 1
        self._context.warn(message, hint, line, "mermaid-icon")


def _replaced(found: re.Match[str], group: str, text: str) -> str:
    start, end = (at - found.start() for at in found.span(group))
    return found[0][:start] + text + found[0][end:]
