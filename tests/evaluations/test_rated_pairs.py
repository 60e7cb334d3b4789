import json

import pytest

from keras_lexsem.errors import LexsemError
from keras_lexsem.evaluations.rated_pairs import read_rated_pairs


@pytest.mark.parametrize(
    "text",
    [
        "alt neu 1\nklug weise 8.5\nhart zäh 0\n",
        "\ufeffMeine Paare\r\nWort 1;Wort 2;Wert\r\nalt;neu;1\r\n;;\r\nklug;weise;8,5\r\nhart;zäh;0\r\n",
        "word1\tword2\tPOS\tSimLex999\tSD(SimLex)\nalt\tneu\tA\t1\t2\nklug\tweise\tA\t8.5\t1\nhart\tzäh\tA\t0\t3\n",
        "alt\tneu\tV\t1\tANTONYMS\nklug\tweise\tV\t8.5\tSYNONYMS\nhart\tzäh\tV\t0\tNONE\n",
        ",word1,word2,similarity\n0,alt,neu,1\n1,klug,weise,8.5\n2,hart,zäh,0\n",
    ],
)
def test_rated_pairs_as_people_save_them(tmp_path, text):
    (tmp_path / "rated").write_text(text, newline="")
    assert read_rated_pairs(tmp_path / "rated") == [("alt", "neu", 1), ("klug", "weise", 8.5), ("hart", "zäh", 0)]


def test_an_unclear_or_mistyped_rating_is_refused(tmp_path):
    (tmp_path / "rated").write_text("alt,neu,1.5,3\nklug,weise,8.5,4\nhart,zäh,2.5,?\n")
    assert read_rated_pairs(tmp_path / "rated", "1,2,3")[2] == ("hart", "zäh", 2.5)
    for columns, fault in ((None, "several columns of numbers"), ("1,2,4", "line 3")):
        with pytest.raises(LexsemError, match=fault):
            read_rated_pairs(tmp_path / "rated", columns)


def test_score_takes_a_users_pairs_offline(lexsem, tmp_path):
    (tmp_path / "words.vec").write_text("heiß 5 0\nwarm 4 3\nkühl -4 3\nkalt -5 0\n")
    (tmp_path / "rated.csv").write_text("Heiß,warm,9\nheiß-j,kühl-j,2\nheiß,kalt,3\nheiß,sehr warm,8\n")
    scores = json.loads(lexsem("score", tmp_path / "words.vec", "--pairs", tmp_path / "rated.csv", "--json").stdout)
    assert scores == {"pairs": {"spearman": pytest.approx(0.5), "items": 3, "left-out": 1}}
