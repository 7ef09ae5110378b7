"""XML is parsed safely: no entity is expanded, nothing is fetched, and its size and depth are bounded."""

from pathlib import Path
from typing import Any

from lxml import etree

from fewshot.data.formats.decoding import InputFile
from fewshot.data.formats.limits import MAX_DEPTH, MAX_UNPACKED, check_size, too_deep
from fewshot.errors import FewshotError


def xml_bytes(file: InputFile) -> bytes:
    """The file's content. XML declares its own encoding, so it is converted only if the user has named another."""
    with file.open_bytes() as stream:
        content = stream.read(MAX_UNPACKED + 1)
        check_size(len(content), file.path, "split it")
        if file.request.encoding:
            content = content.decode(file.request.encoding).encode()
    if not content.strip():
        raise FewshotError(f"{file.path} is empty; export it again, or move it away.")
    return content


def parse_xml(content: bytes, file: InputFile) -> Any:
    """The root element of what `xml_bytes` gave."""
    parser = etree.XMLParser(
        encoding="utf-8" if file.request.encoding else None,
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root: Any = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise _malformed(error, file) from None
    declarations = root.getroottree().docinfo.internalDTD
    declares_entities = declarations is not None and declarations.entities()
    if declares_entities or next(root.iter(etree.Entity), None) is not None:
        raise FewshotError(f"{file.path} uses XML entities of its own, which are never expanded; write their text out.")
    _check_depth(root, file.path)
    return root


def tag_name(element: Any) -> str:
    """An element's name in capitals, without its namespace."""
    return element.tag.rpartition("}")[2].upper()


def attributes(element: Any) -> dict[str, str]:
    """An element's attributes, by their names in capitals."""
    return {name.rpartition("}")[2].upper(): value for name, value in element.items()}


def _check_depth(root: Any, path: Path) -> None:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise too_deep(path)


def _malformed(error: Any, file: InputFile) -> FewshotError:
    """The parser's own message may quote the note, so only the type of the error is told."""
    if error.msg.startswith("Excessive depth"):
        return too_deep(file.path)
    cause = error.error_log.last_error.type_name.removeprefix("ERR_").replace("_", " ").lower()
    remedy = f"set {file.request.key('encoding')}=NAME" if "encoding" in cause else "mend it"
    return FewshotError(f"{file.path}, line {error.lineno} is not well-formed XML ({cause}); {remedy}.")
