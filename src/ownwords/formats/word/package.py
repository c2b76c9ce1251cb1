"""A .docx as a zip of parts. Those that are not edited are written back byte for byte."""

import posixpath
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import BinaryIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from ownwords.errors import BadInputError, TooLargeError
from ownwords.formats.signatures import ENCRYPTED, ZIP, refuse_by_signature

Element = etree._Element
MOST_BYTES, MOST_XML_BYTES, MOST_PARTS = 500_000_000, 60_000_000, 20_000
_CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIPS = "{http://schemas.openxmlformats.org/package/2006/relationships}"
_OTHER_PROGRAMS = {"workbook": "an Excel workbook", "presentation": "a PowerPoint presentation"}


class Package:
    def __init__(self, stream: BinaryIO, name: str) -> None:
        self.name = name
        self._zip = self._checked(stream.read(MOST_BYTES + 1))
        # Names of parts are the same in any letter case.
        self._entries = {entry.filename.lower(): entry for entry in self._zip.infolist()}
        self._edited: dict[str, Element] = {}
        self._main, self._main_type = self._link("", "officeDocument")
        if self._main.lower() not in self._entries:
            raise BadInputError(f"{name}: this zip archive holds no Word document, or is damaged.")
        self.document = self._editable(self._main)
        tag = etree.QName(self.document)
        if tag.localname != "document":
            what = _OTHER_PROGRAMS.get(tag.localname, "another program's file")
            raise BadInputError(f"{name}: this is {what}, and not a Word document.")
        self.w = f"{{{tag.namespace}}}"  # a Strict file has another than the usual one

    def related(self, kind: str) -> Element | None:
        """The document's "styles", say, to be read only."""
        return self._parsed(self._link(self._main, kind)[0])

    def editable(self, kind: str) -> Element:
        """The document's "comments", say. The part is made if there is none."""
        part = self._link(self._main, kind)[0] or self._add(kind)
        return self._editable(part, etree.Element(self.w + kind, nsmap={"w": self.w[1:-1]}))

    def save(self, stream: BinaryIO) -> None:
        edited = {part.lower(): root for part, root in self._edited.items()}
        added = [ZipInfo(part) for part in self._edited if part.lower() not in self._entries]
        with self._unpacking(), ZipFile(stream, "w") as archive:
            for old in [*self._entries.values(), *added]:
                entry = ZipInfo(old.filename, old.date_time)
                entry.compress_type = ZIP_DEFLATED
                if (root := edited.get(old.filename.lower())) is not None:
                    tree = root.getroottree()
                    archive.writestr(entry, etree.tostring(tree, encoding="UTF-8", standalone=True))
                else:
                    if old.compress_size > 0.9 * old.file_size:  # a photo is not worth the time
                        entry.compress_type = ZIP_STORED
                    with self._zip.open(old) as source, archive.open(entry, "w") as target:
                        shutil.copyfileobj(source, target)

    def damaged(self, reason: str) -> BadInputError:
        return BadInputError(
            f"{self.name}: this .docx is damaged: {reason}. Open it in Word, and save it again."
        )

    def _checked(self, data: bytes) -> ZipFile:
        refuse_by_signature(self.name, data)
        self._check_size("has", len(data), MOST_BYTES, "bytes")
        if not data.startswith(ZIP[:2]):
            what = "not a zip archive, as a .docx is" if data else "empty"
            raise BadInputError(
                f"{self.name}: this is no Word document, or is damaged: it is {what}."
            )
        with self._unpacking():
            archive = ZipFile(BytesIO(data))
            entries = archive.infolist()
            self._check_size("has", len(entries), MOST_PARTS, "parts")
            # An entry is never read past the size that it declares.
            self._check_size("unpacks to", sum(x.file_size for x in entries), MOST_BYTES, "bytes")
            xml = (x.file_size for x in entries if x.filename.lower().endswith((".xml", ".rels")))
            self._check_xml(max(xml, default=0))
            if any(entry.flag_bits & 1 for entry in entries):
                raise BadInputError(f"{self.name}: {ENCRYPTED}.")
            is_usual = all(entry.compress_type in (ZIP_STORED, ZIP_DEFLATED) for entry in entries)
            if not is_usual or archive.testzip() is not None:
                raise BadZipFile
        return archive

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except BadInputError:  # which is a ValueError too
            raise
        except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
            raise self.damaged("its zip archive is cut short or corrupt") from error

    def _check_xml(self, size: int) -> None:
        self._check_size("unpacks to", size, MOST_XML_BYTES, "bytes in one XML part")

    def _check_size(self, verb: str, size: int, most: int, unit: str) -> None:
        if size > most:
            raise TooLargeError(
                f"{self.name}: this file {verb} more than {most:,} {unit}, which is the limit."
            )

    def _parsed(self, part: str) -> Element | None:
        if (entry := self._entries.get(part.lower())) is None:
            return None
        self._check_xml(entry.file_size)  # it may have any name
        try:
            with self._unpacking(), self._zip.open(entry) as stream:
                tree = etree.parse(stream, etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError as error:
            raise self.damaged(f"{part} is not well-formed XML") from error
        if tree.docinfo.internalDTD is not None:
            raise self.damaged(f"{part} has a DTD, which Word does not allow")
        return tree.getroot()

    def _editable(self, part: str, new: Element | None = None) -> Element:
        if part not in self._edited:
            root = self._parsed(part)
            if (root := new if root is None else root) is None:
                raise self.damaged(f"{part} is missing")
            self._edited[part] = root
        return self._edited[part]

    def _link(self, source: str, kind: str) -> tuple[str, str]:
        """The name of a part that `source` relates to, and the relationship's whole type."""
        links = self._edited.get(_links_of(source))
        links = self._parsed(_links_of(source)) if links is None else links
        for link in () if links is None else links.iterchildren(etree.Element):
            if link.get("Type", "").endswith(f"/{kind}"):
                path = posixpath.join("/", posixpath.dirname(source), link.get("Target", ""))
                return unquote(posixpath.normpath(path))[1:], link.get("Type", "")
        return "", ""

    def _add(self, kind: str) -> str:
        part = posixpath.join(posixpath.dirname(self._main), f"{kind}.xml")
        none = etree.XML(f'<Relationships xmlns="{_RELATIONSHIPS[1:-1]}"/>')
        links = self._editable(_links_of(self._main), none)
        taken = {link.get("Id") for link in links}
        etree.SubElement(
            links,
            f"{_RELATIONSHIPS}Relationship",
            Id=next(f"rId{k}" for k in range(1, len(taken) + 2) if f"rId{k}" not in taken),
            Type=posixpath.join(posixpath.dirname(self._main_type), kind),
            Target=f"{kind}.xml",
        )
        types = self._editable(_CONTENT_TYPES)
        if not any(each.get("PartName") == f"/{part}" for each in types):
            etree.SubElement(
                types,
                etree.QName(etree.QName(types).namespace, "Override"),
                PartName=f"/{part}",
                ContentType=f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml",
            )
        return part


def local_name(element: Element) -> str:
    """Empty for an XML comment or instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _links_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
