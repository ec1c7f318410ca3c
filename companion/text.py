"""Text as people's editors save it."""

import codecs

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class NotText(ValueError):
    """Bytes that are not Unicode. Its text names the line and the remedy."""


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, marked or not, and end every line with a plain newline."""
    encoding = _encoding(data)
    try:
        return _plain_newlines(data.decode(encoding))
    except UnicodeDecodeError as error:
        # An old code page cannot be told from its neighbours, and a guess would misspell a name.
        line = _plain_newlines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise NotText(f"line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8") from None


def _encoding(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    # Our formats begin in ASCII, whose other byte in UTF-16 is zero.
    if data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if data[:1] == b"\0" else "utf-8"


def _plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
