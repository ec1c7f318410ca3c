"""Text as people's editors save it."""

import json


class NotText(ValueError):
    """Bytes that are not Unicode. Its text names the line and the remedy."""


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, marked or not, and end every line with a plain newline."""
    # It suits TOML as well as JSON, since all our formats begin in ASCII.
    encoding = json.detect_encoding(data)
    try:
        return _plain_newlines(data.decode(encoding))
    except UnicodeDecodeError as error:
        # An old code page cannot be told from its neighbours, and a guess would misspell a name.
        line = _plain_newlines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise NotText(f"line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8") from None


def _plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
