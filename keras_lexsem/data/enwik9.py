"""enwik9, the first gigabyte of the English Wikipedia of March 2006, cleaned as in fastText's tutorial.

The tutorial uses Matt Mahoney's filter. Its rules are applied here one article at a time.
"""

import hashlib
import re
import string
import zipfile
from collections.abc import Iterator

from keras_lexsem.data.download import check, fetch

ARCHIVE = "enwik9/enwik9.zip"
MEMBER_SHA256 = "159b85351e5f76e60cbe32e04c677847a9ecba3adc79addab6f4c6c7aa3744bc"

# The file ends in the middle of an article, so it is not well-formed XML.
_ARTICLE = re.compile(rb"<text [^>]*(?<!/)>([^<]*)")
_XML_ESCAPES = {b"&amp;": b"&", b"&lt;": b"<", b"&gt;": b">"}
# Markup and its replacement, in the order of application.
_MARKUP = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        rb"<ref[^<]*</ref>": b"",  # references
        rb"<[^>]*>": b"",  # other tags
        rb"\[http:[^] ]*": b"[",  # an external link's address
        rb"(?i)\|(?:thumb|left|right|\d+px)": b"",  # an image's options
        rb"(?i)\[\[image:[^][]*\|": b"",  # all of an image but its caption
        rb"(?i)\[\[category:([^]|]*)[^]]*]]": rb"[[\1]]",
        rb"\[\[[a-z-]*:[^]]*]]": b"",  # links to other languages
        rb"\[\[[^]|]*\|": b"[[",  # a link's target, where it has another text
        rb"\{\{[^}]*}}": b"",  # templates
        rb"\{[^}]*}": b"",  # tables
    }.items()
]
_ENTITY = re.compile(rb"&[^;]*;")
_DIGIT_NAMES = [b"zero", b"one", b"two", b"three", b"four", b"five", b"six", b"seven", b"eight", b"nine"]
_KEPT = (string.ascii_letters + string.digits).encode()
_TO_LOWER_CASE = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256)).lower()


def clean_article(markup: bytes) -> str:
    """Return the visible text of an article's XML-escaped markup, as words of a to z with the digits spelt out."""
    for escape, character in _XML_ESCAPES.items():
        markup = markup.replace(escape, character)
    for pattern, replacement in _MARKUP:
        markup = pattern.sub(replacement, markup)
    text = _ENTITY.sub(b" ", markup.translate(None, b"[]")).translate(_TO_LOWER_CASE)
    for digit, name in enumerate(_DIGIT_NAMES):
        text = text.replace(b"%d" % digit, b" %b " % name)
    return b" ".join(text.split()).decode()


def read_enwik9() -> Iterator[str]:
    """Yield a line of clean text for each article that is not a redirect."""
    path = fetch(ARCHIVE)
    with zipfile.ZipFile(path) as archive:
        dump = archive.read("enwik9")
    check(path, hashlib.sha256(dump).hexdigest(), MEMBER_SHA256)
    for article in _ARTICLE.finditer(dump):
        if b"#redirect" not in article[1].lower():
            yield clean_article(article[1]) + "\n"
