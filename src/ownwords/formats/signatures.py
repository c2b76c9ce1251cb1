"""Files that are not text, known by how they start."""

from ownwords.errors import BadInputError

WORD_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")
ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
ENCRYPTED = "this document is encrypted. Save a copy without its password"


def refuse_by_signature(name: str, data: bytes) -> None:
    """Raises for a kind of document that no verb reads. `data` may be only its start."""
    if data.startswith(b"%PDF-"):
        fault = "this is a PDF. Export it as .docx or as text"
    elif data.startswith(_COMPOUND_FILE) and _ENCRYPTED_STREAM in data:
        fault = ENCRYPTED
    elif data.startswith(_COMPOUND_FILE):
        fault = "this is in an old Office format, such as .doc. Save it as .docx, with no password"
    elif data.startswith(b"{\\rtf1"):
        fault = "this is an RTF document. Save it as .docx"
    elif data.startswith(ZIP) and b"mimetypeapplication/vnd.oasis.opendocument" in data[:200]:
        fault = "this is an OpenDocument file, such as .odt. Save it as .docx"
    else:
        return
    raise BadInputError(f"{name}: {fault}.")


def refuse_unless_text(name: str, start: bytes) -> None:
    refuse_by_signature(name, start)
    if start.startswith(ZIP):
        raise BadInputError(
            f"{name}: this is a zip archive or an Office file, and not text. compress, summarize "
            "and align read a Word file that is named .docx, or with --format docx."
        )
