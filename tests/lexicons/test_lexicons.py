import pytest

from keras_lexsem.errors import LexsemError
from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.lexicons.english import irregular_forms
from keras_lexsem.lexicons.lexicon import Lexicon
from keras_lexsem.lexicons.reading import cleaned, read_antonyms, read_lexicon
from keras_lexsem.lexicons.tokens import CLEANERS


@pytest.mark.parametrize(
    "text",
    [
        "big large huge\nfast quick\n",
        "\ufeffBig\tLarge\tHuge\r\n\r\nfast\tquick\tvery fast\r\n",
        "My synonyms\nword;synonym\nbig;large\n;\nbig;huge\nfast;quick",
        "id,synonym,word,note\n7,large,big,seen\n8,huge,big,\n9,quick,fast,seen\n",
        "# notes\nbig: large, huge\nfast: quick\n",
        '"Word","Synonyms"\n"big","large, huge"\n"fast","quick"\n',
        "big\tlarge\nbig\thuge\nfast quick\n",
        "big large\nbig\thuge\nfast quick\nslow\tvery slow\n",
        "en_big en_large 0.9\nen_big en_huge 0.8\nen_fast en_quick 0.7\n",
        '{"word": "big", "synonyms": ["large", "huge"]}\n{"word": "fast", "synonyms": ["quick"]}\n',
        "word,synonyms,antonyms\nbig,large; huge,small\nfast,quick,\n",
        "word1,word2,is_synonym\nbig,large,1\nbig,huge,1\nfast,quick,1\n",
        "word1,word2,label\nbig,large,synonym\nbig,huge,0\nbig,small,antonym\nfast,quick,Synonym\nbig,red,unrelated\n",
    ],
)
def test_a_lexicon_as_people_save_it(tmp_path, text):
    (tmp_path / "lexicon").write_text(text, newline="")
    found = cleaned(read_lexicon(tmp_path / "lexicon"), CLEANERS["words"], "lexicon")
    assert found.synonyms == [("big", "large"), ("big", "huge"), ("fast", "quick")]
    assert found.antonyms == [("big", "small")] * ("antonym" in text)


def test_labels_that_could_mean_either_are_refused(tmp_path):
    (tmp_path / "lexicon").write_text("big,large,1\nfast,quick,1\n")
    with pytest.raises(LexsemError, match="label 1 means antonyms"):
        read_lexicon(tmp_path / "lexicon")


def test_held_out_pairs_go_in_both_directions():
    assert Lexicon([("a", "b"), ("a", "c")], [("d", "a")]).without([("b", "a"), ("a", "d")]) == ([("a", "c")], [])


def test_antonyms_alone_are_a_lexicon(tmp_path):
    (tmp_path / "labelled").write_text("Tag,Nacht,antonym\nheiß,kalt,antonym\n")
    (tmp_path / "plain").write_text("Tag Nacht\nheiß kalt\n")
    expected = ([], [("Tag", "Nacht"), ("heiß", "kalt")])
    assert read_lexicon(tmp_path / "labelled") == read_antonyms(tmp_path / "plain") == expected
    with pytest.raises(LexsemError, match="has labels"):
        read_antonyms(tmp_path / "labelled")


def test_the_english_lexicon_can_be_had_without_the_tested_words(mirror):
    lexicon, rated = Materials().specialising_lexicon(held_out=True), Materials().similarities()
    assert not lexicon.terms() & {word for a, b, _ in rated["simlex"] + rated["simverb"] for word in (a, b)}
    assert ("emergent", "nascent") in lexicon.synonyms and ("hirsute", "hairless") in lexicon.antonyms
    assert "morocco" not in lexicon.terms() and irregular_forms()["went"] == "go"
