import networkx as nx
import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keras_lexsem.data.building import hypernymy as builder
from keras_lexsem.data.building import princeton, word_lists, wordnets
from keras_lexsem.data.building.antonymy import build_antonymy
from keras_lexsem.data.pairs import keys_of
from keras_lexsem.errors import LexsemError

NET = wordnets.Wordnet(
    lemmas={
        "n1": ["ser"],
        "n2": ["animal", "bestia"],
        "n3": ["can", "perro"],
        "n4": ["gato"],
        "n5": ["cola"],
        "n6": ["flor"],
        "n7": ["rosa"],
        "a1": ["frío", "gélido"],
        "a2": ["caliente"],
    },
    hypernyms=[("n2", "n1"), ("n3", "n2"), ("n4", "n2")],
    meronyms=[("n5", "n4")],
    antonyms=[("a1", "a2"), ("n6", "n5")],
    antonym_words=None,
    counts={},
)
COUNTS = {"ser": 900, "animal": 800, "perro": 700, "gato": 600, "bestia": 500, "can": 400, "cola": 300, "flor": 300}


def test_the_most_frequent_lemmas_and_the_filter():
    assert builder.wordnet_hypernyms(NET, COUNTS, k=1) == [("animal", "ser"), ("gato", "animal"), ("perro", "animal")]
    every, filtered = (set(builder.wordnet_hypernyms(NET, COUNTS, 2, flag)) for flag in (False, True))
    assert len(every) == 8 and every - filtered == {("perro", "bestia"), ("gato", "bestia")}


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef"))))
def test_exactly_the_pairs_on_a_cycle_are_removed(pairs):
    graph = nx.DiGraph(pairs)
    assert builder.without_cycles(pairs) == [(a, b) for a, b in pairs if not nx.has_path(graph, b, a)]


def test_the_two_patterns():
    text = ["El perro es el  único animal fiel.", "Un ramo de rosas y otras flores", "el gato es el único caliente"]
    assert builder.pattern_hypernyms(text, NET) == [("perro", "animal"), ("rosa", "flor")]
    with pytest.raises(LexsemError, match="once each"):
        builder.pattern_hypernyms(text, NET, ["{hyponym} alone"])


def test_each_kind_of_negative():
    frame = builder.build_hypernymy(NET, COUNTS, k=1, negatives=builder.NEGATIVES, ratio=5)
    found = {source: set(keys_of(part)) for source, part in frame.groupby("source")}
    assert found["inverted"] == {(b, a) for a, b in found["wordnet"]}
    assert found["cohyponym"] == {("gato", "perro"), ("perro", "gato")}
    assert (found["meronym"], found["antonym"]) == ({("cola", "gato")}, {("flor", "cola")})
    assert frame.label.value_counts().to_dict() == {0: 15, 1: 3} and len(set(keys_of(frame))) == 18


def test_no_negative_follows_from_the_positives():
    frame = builder.build_hypernymy(NET, COUNTS, k=1, ratio=100)
    assert ("ser", "perro") in keys_of(frame) and ("perro", "ser") not in keys_of(frame)


def test_antonymy_merges_its_sources_and_drops_conflicts():
    frame = build_antonymy(NET, [("alto", "bajo", 1), ("perro", "can", 1), ("gélido", "frío", 0)])
    assert dict(zip(keys_of(frame, ordered=False), frame.label, strict=True)) == {
        ("alto", "bajo"): 1,
        ("caliente", "frío"): 1,
        ("caliente", "gélido"): 1,
        ("cola", "flor"): 1,
        ("animal", "bestia"): 0,
        ("frío", "gélido"): 0,
    }
    assert build_antonymy(NET, antonym_share=0.25).label.mean() == 0.25


def test_a_thesaurus_is_read_in_the_encoding_that_it_names(tmp_path):
    (tmp_path / "th.dat").write_bytes(
        "ISO8859-1\nfrío|1\n-|gélido (fig.)|muy fresco|caliente (Antónimo)\n".encode("latin-1")
    )
    expected = [("frío", "gélido", 0), ("frío", "muy_fresco", 0), ("frío", "caliente", 1)]
    assert word_lists.read_thesaurus(tmp_path / "th.dat") == expected


@pytest.mark.parametrize("text", ["Perro 7\nde nada 3\n", "word;count\r\nperro;7\r\n;\r\nde nada;3\r\n"])
def test_frequencies(tmp_path, text):
    (tmp_path / "counts").write_text(text)
    assert word_lists.read_frequencies(tmp_path / "counts") == {"perro": 7, "de_nada": 3}


def test_spanish_lemmas_land_on_princetons_synsets(mirror):
    for net in (wordnets.load_wordnet("spanish"), wordnets.load_wordnet("spanish-omw")):
        assert "perro" in net.lemmas["n02084071"] and "capaz" in net.lemmas["a00001740"]
        assert not any(word.startswith("`") for words in net.lemmas.values() for word in words)


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_wordnet_is_read_as_nltk_reads_it(mirror, monkeypatch):
    def name(synset):
        return f"{synset.pos().replace('s', 'a')}{synset.offset():08}"

    def lower(lemma):
        return lemma.name().lower()

    monkeypatch.setattr(nltk.data, "path", [str(mirror / "nltk_data")])
    reader = nltk.corpus.reader.WordNetCorpusReader(nltk.data.find("corpora/wordnet.zip/wordnet/"), None)
    net, every = wordnets.english(), list(princeton.synsets(princeton.read_files()))
    hypernyms, wholes, antonyms = nx.DiGraph(net.hypernyms), nx.DiGraph(net.meronyms), set(net.antonym_words)
    assert len(every) == 117_659 and net.counts["dog"] == sum(lemma.count() for lemma in reader.lemmas("dog"))
    for ours in every[::100]:
        theirs = reader.synset_from_pos_and_offset(ours.name[0], int(ours.name[1:]))
        assert (ours.lemmas, ours.definition) == (list(map(lower, theirs.lemmas())), theirs.definition())
        above = theirs.hypernyms() + theirs.instance_hypernyms()
        around = theirs.part_holonyms() + theirs.member_holonyms() + theirs.substance_holonyms()
        for graph, expected in ((hypernyms, above), (wholes, around)):
            assert set(graph.adj.get(ours.name, ())) == set(map(name, expected))
        opposed = {(ours.name[0], lower(a), lower(b)) for a in theirs.lemmas() for b in a.antonyms()}
        assert opposed <= antonyms or ours.name[0] == "r"
