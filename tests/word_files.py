"""A document as Word writes one, and a reviewer who accepts or rejects by the standard alone."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
PREFIXES = (
    f'xmlns:w="{NAMESPACE}" xmlns:r="{OFFICE}/relationships" xmlns:m="{OFFICE}/math" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
ANN = 'w:author="Ann" w:date="2024-05-01T10:00:00Z"'
OURS = f'[@{W}author="ownwords"]'


def run(text, looks=""):
    looks = looks and f"<w:rPr>{looks}</w:rPr>"
    return f'<w:r w:rsidR="00A1B2C3">{looks}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts, properties=""):
    inline = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{inline}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    grid = '<w:gridCol w:w="4000"/>' * len(rows[0])
    lines = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{lines}</w:tbl>"


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{x}"/></w:r>' for x in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


HEADING = '<w:pStyle w:val="Kop1"/>'
REPORT = "".join(
    [
        paragraph("The winter ferry", properties=HEADING),
        paragraph(
            "It is worth noting that the harbour bo",
            '<w:proofErr w:type="spellStart"/>',
            run("ard has finally", f'<w:b/><w:rPrChange w:id="3" {ANN}><w:rPr/></w:rPrChange>'),
            " published a very old timetable for the island ferry.",
            '<w:r><w:footnoteReference w:id="2"/></w:r>',
            "  The ferry, which was built in a small yard near Leith, will run ",
            f'<w:del w:id="1" {ANN}><w:r><w:delText>three</w:delText></w:r></w:del>',
            f'<w:ins w:id="2" {ANN}>{run("four times")}</w:ins>',
            " a day. ",
        ),
        paragraph(),
        paragraph(
            '<w:bookmarkStart w:id="4" w:name="_GoBack"/><w:bookmarkEnd w:id="4"/>',
            "<w:r><w:tab/><w:t>The weather was, as it happens,</w:t><w:lastRenderedPageBreak/>"
            '<w:t xml:space="preserve"> rather pleasant on the day of the meeting.</w:t></w:r>',
        ),
        paragraph(),
        paragraph(
            "As everyone knows by now, the fares in ",
            field(r"REF _Ref1 \h", "Table 1"),
            " will not rise before the spring, and the ",
            f'<w:hyperlink r:id="rId9">{run("full list of prices", "<w:i/>")}</w:hyperlink>',
            " is on the wall of the waiting room.",
        ),
        paragraph(
            '<w:bookmarkStart w:id="5" w:name="_Ref1"/>',
            "Table 1",
            '<w:bookmarkEnd w:id="5"/>',
        ),
        table(
            ["Ticket", "Price"],
            ["Adult return", "£12"],
            ["Bicycle", "Bicycles travel free on every crossing, although space is very limited."],
        ),
        paragraph(
            '<w:r><w:pict><v:shape style="width:90pt;height:30pt"><v:textbox><w:txbxContent>'
            f"{paragraph('Words in a box')}</w:txbxContent></v:textbox></v:shape></w:pict></w:r>",
            "The old pier at North Quay was badly damaged by a storm in February.",
        ),
        paragraph("Repairs", properties=HEADING),
        paragraph(
            '<w:commentRangeStart w:id="6"/>',
            "The engineers",
            '<w:commentRangeEnd w:id="6"/><w:r><w:commentReference w:id="6"/></w:r>',
            " from ",
            f"<w:sdt><w:sdtPr/><w:sdtContent>{run('Moen &amp; Sons')}</w:sdtContent></w:sdt>",
            " will replace about 40 m",
            run("2", '<w:vertAlign w:val="superscript"/>'),
            " of the wooden deck, where ",
            "<m:oMath><m:r><m:t>x=3</m:t></m:r></m:oMath>",
            " is the depth of the water at low tide.",
        ),
        paragraph("The work will cost ", run("nothing ", "<w:strike/>"), "two million pounds."),
        paragraph("Until then, the ferry will of course use the old fish dock across the bay."),
    ]
)


def docx(body=REPORT, **changes):
    """`changes` replace parts of word/, or with None leave them out."""
    parts = {
        "document": f"<w:body>{body}<w:sectPr/></w:body>",
        "styles": '<w:style w:type="paragraph" w:styleId="Kop1"><w:name w:val="heading 1"/>'
        "</w:style>",
        "footnotes": "".join(
            f'<w:footnote w:id="{k}" {kind}>{paragraph(text)}</w:footnote>'
            for k, kind, text in [
                (0, 'w:type="separator"', ""),
                (1, 'w:type="continuationSeparator"', ""),
                (2, "", "See the minutes."),
            ]
        ),
        "comments": f'<w:comment w:id="6" {ANN}>{paragraph("Which ones?")}</w:comment>',
        **changes,
    }
    parts = {name: xml for name, xml in parts.items() if xml is not None}
    opc = "http://schemas.openxmlformats.org/package/2006"

    def links(*entries):
        listed = "".join(
            f'<Relationship Id="rId{k}" Type="{OFFICE}/relationships/{kind}" Target={target}/>'
            for k, kind, target in entries
        )
        return f'<Relationships xmlns="{opc}/relationships">{listed}</Relationships>'

    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="application/vnd.openxmlformats-'
        f'officedocument.wordprocessingml.{name}{".main" * (name == "document")}+xml"/>'
        for name in parts
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{opc}/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": links((1, "officeDocument", '"word/document.xml"')),
        "word/_rels/document.xml.rels": links(
            *((k, name, f'"{name}.xml"') for k, name in enumerate(parts) if k),
            (9, "hyperlink", '"https://ferry.example/" TargetMode="External"'),
        ),
        **{f"word/{x}.xml": f"<w:{x} {PREFIXES}>{xml}</w:{x}>" for x, xml in parts.items()},
    }
    return zipped(files)


def zipped(files):
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def part(data, name="document"):
    return etree.fromstring(unzipped(data)[f"word/{name}.xml"])


def reviewed(data, accept):
    """The document, with the changes of ownwords accepted or rejected, and its comments gone."""
    root = part(data)
    for paragraph in root.findall(f".//{W}p"):
        if (mark := paragraph.find(f"{W}pPr/{W}rPr/{W}del{OURS}")) is not None:
            mark.getparent().remove(mark)
            if accept:
                if (following := paragraph.getnext()).tag == f"{W}p":
                    place = int(following.find(f"{W}pPr") is not None)
                    following[place:place] = [x for x in paragraph if x.tag != f"{W}pPr"]
                paragraph.getparent().remove(paragraph)
    for name in ("del", "ins"):
        for change in root.findall(f".//{W}{name}{OURS}"):
            for run in list(change) if accept == (name == "ins") else []:
                change.addprevious(run)
                for text in run.iter(f"{W}delText"):
                    text.tag = f"{W}t"
            change.getparent().remove(change)
    has_comments = "word/comments.xml" in unzipped(data)
    for comment in part(data, "comments").findall(f"*{OURS}") if has_comments else ():
        for mark in root.findall(f'.//*[@{W}id="{comment.get(W + "id")}"]'):
            mark = mark.getparent() if mark.tag == f"{W}commentReference" else mark
            mark.getparent().remove(mark)
    return root


def content(root):
    """Every character and object in order, with its formatting and all that it stands in."""

    def described(element):
        own = {k: v for k, v in element.items() if not k.endswith(("}id", "}space"))}
        inner = [described(x) for x in element if len(x) or x.tag != f"{W}rPr"]
        return element.tag, own, inner

    def walk(element, around):
        name = etree.QName(element).localname
        if name == "p":
            yield "¶"
        if name in ("t", "delText"):
            yield from ((character, name, around) for character in element.text or "")
        elif name not in ("rPr", "pPr"):
            looks = [described(x)[2] for x in element if x.tag in (f"{W}rPr", f"{W}pPr")]
            around = [*around, (name, described(element)[1], [x for x in looks if x])]
            if not len(element) and name not in ("p", "r"):
                yield around
            for child in element:
                yield from walk(child, around)

    return list(walk(root, []))


def lines(root):
    """The body's paragraphs that have text."""
    paragraphs = root.xpath("//w:p[not(ancestor::w:txbxContent)]", namespaces={"w": NAMESPACE})
    shown = {f"{W}tab": "\t", f"{W}br": "\n"}
    texts = (
        "".join(
            shown.get(x.tag, x.text or "")
            for x in paragraph.iter("{*}t", *shown)
            if next(x.iterancestors(f"{W}p")) is paragraph
            and next(x.iterancestors(f"{W}del"), None) is None
        )
        for paragraph in paragraphs
    )
    return [text for text in texts if text.strip()]
