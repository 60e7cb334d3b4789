import zipfile

import pytest

from keras_lexsem.data import enwik9
from keras_lexsem.errors import LexsemError


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("In 1905&amp;ndash;6,&amp;nbsp;&quot;Café&quot;", "in one nine zero five six caf"),
        ("a&lt;ref name=x&gt;source&lt;/ref&gt; &lt;b&gt;b&lt;/b&gt;", "a b"),
        ("[[Target|text]]s [[plain]] [[fr:Mot]] [http://example.org/x label]", "texts plain label"),
        ("[[Image:a.png|thumb|200px|Right|A caption]] [[Category:Cats|key]]", "a caption cats"),
        ("a {{cite|b}} {| table\n|} c", "a c"),
    ],
)
def test_only_the_visible_text_is_kept(markup, expected):
    assert enwik9.clean_article(markup.encode()) == expected


def test_redirects_are_dropped_and_the_member_is_checked(tmp_path, monkeypatch):
    dump = '<text a="b">One</text><text a="b" /><id>7</id><text a="b">#Redirect [[x]]</text><text a="b">Cut sh'
    (tmp_path / "enwik9").mkdir()
    with zipfile.ZipFile(tmp_path / enwik9.ARCHIVE, "w") as archive:
        archive.writestr("enwik9", dump)
    monkeypatch.setenv("LEXSEM_MIRROR", str(tmp_path))
    with pytest.raises(LexsemError, match="wrong checksum"):
        next(enwik9.read_enwik9())
    monkeypatch.setattr(enwik9, "MEMBER_SHA256", "")
    assert list(enwik9.read_enwik9()) == ["one\n", "cut sh\n"]
