import gzip
import json
import tarfile
import tracemalloc
import unicodedata
import zipfile

import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from keras_lexsem.data.pairs import COLUMNS, UNRELATED, normal_form
from keras_lexsem.data.reading.in_memory import labelled_pairs
from keras_lexsem.data.reading.pair_files import read_pairs
from keras_lexsem.data.writing import write_tables
from keras_lexsem.errors import LexsemError

ROWS = [["hot", "cold", 1], ["null", "nan", 0], ["NA", "true", 1], ["ice cream", "frío_x", 0]]


def lines(pattern="{a},{b},{y}", labels=(0, 1)):
    return "".join(pattern.format(a=a, b=b, y=labels[y], n=n) + "\n" for n, (a, b, y) in enumerate(ROWS))


@pytest.fixture
def read(tmp_path):
    def read(text, relation="antonymy", **options):
        (tmp_path / "pairs.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_pairs(tmp_path / "pairs.csv", relation, **options).to_numpy().tolist()

    return read


@pytest.mark.parametrize(
    "text",
    [
        lines(),
        lines("{a}\t{b}\t{y}").rstrip(),
        "\ufeffWord1;Word2;Label\r\n" + lines("{a};{b};{y}\r"),
        lines(" {a} , {b} , {y} \n\n,,"),
        "My antonym pairs\n\nword1,word2,label\n" + lines(),
        "Antonyms, synonyms, 2026\nword1\tword2\tlabel\n" + lines("{a}\t{b}\t{y}"),
        "My antonym pairs,,\n" + lines(),
        "# exported\nsep=;\n" + lines("{a};{b};{y}"),
        '"w1","w2","gold"\n' + lines('"{a}", "{b}" ,{y}'),
        '"w1"\t"w2"\t"gold"\n' + lines('"{a}"\t"{b}"\t{y}'),
        ",word1,word2,label\n" + lines("{n},{a},{b},{y}"),
        lines("{n},{a},{b},{y}"),
        lines(",{a},{b},{y},"),
        "label,note,word 2,word 1\n" + lines("{y},none,{b},{a}"),
        "word1,word2,pos,is_antonym\n" + lines("{a},{b},noun,{y}"),
        "left,right,relation\n" + lines(labels=("Synonym", "ANTONYM")),
        "uno,dos,opuestos\n" + lines(),
        lines('{a},{b},{y},"a note,\nin two lines"'),
        lines("{a}\t{b}\t{y}\tone, two; three", ("SYN", "ant")),
        lines(labels=("FALSE", "True")),
        lines(labels=("0.0", "1.0")).replace("\n", "\r"),
        unicodedata.normalize("NFD", lines()),
        lines("{a}\t{b}\t{y}\r").encode("utf-16"),
        lines().encode("utf-16-be"),
        lines(labels=("-1", "+1")),
        lines("{a},{b},a,{y}"),
        lines("{a},{b},0.25,{y}"),
        "word1,word2,pos,is_antonym\n" + lines("{a},{b},a,{y}"),
        "word1,word2,class,frequent,gold\n" + lines("{a},{b},N,yes,{y}"),
        "word1,word2,is_synonym\n" + lines(labels=(1, 0)),
        "Synonyms?,Word A,Word B\n" + lines("{y},{a},{b}", ("yes", "no")),
        "word,synonym,label\n" + lines(labels=(1, 0)),
        "pos,id,links,rechts,label\n" + lines("v,{n},{a},{b},{y}"),
        "head\ttail\trelation\n" + lines("{a}\t{b}\t{y}", ("syn", "ant")),
        lines("{a}\t{b}\t{y}").replace("\t", " ", 2),
        "".join(json.dumps({"label": bool(y), "word2": b, "word1": a}) + "\n" for a, b, y in ROWS),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, text):
    assert read(text) == ROWS
    assert [row[:2] for row in read(text, labelled=False)] == [row[:2] for row in ROWS]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            '"weird al" yankovic\t"heroes\t1\n"heroes"\tsong\t1\n',
            ['"weird al" yankovic', '"heroes', '"heroes"', "song"],
        ),
        ('5" disk,"weird al" y,1\n"open,shut,1\n', ['5" disk', '"weird al" y', '"open', "shut"]),
        ('"a, b","say ""no""",1\nc,d,0\n', ["a, b", 'say "no"', "c", "d"]),
        ("left,right,1\nx,y,0\n", ["left", "right", "x", "y"]),
        ("hot cold 1\nbig  large 0\n", ["hot", "cold", "big", "large"]),
        ("hypernym,hyponym,label\nanimal,dog,1\n", ["dog", "animal"]),
    ],
)
def test_words_stay_whole(read, text, words):
    assert [word for row in read(text, None) for word in row[:2]] == words


def test_random_means_unrelated_or_negative_by_relation(read):
    assert read("a,b,RANDOM\n")[0][2] == UNRELATED
    assert read("a,b,RANDOM\n", "hypernymy")[0][2] == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines() + "\nup,down,maybe\n", "line 6: unknown label 'maybe'"),
        ("up,down,antonymm\n" + lines(labels=("synonym", "antonym")), "line 1: unknown label"),
        ("up,down,maybe\n" + lines(labels=("synonym", "antonym")), "line 1: unknown label"),
        ("up,down,2\n" + lines(), "line 1: unknown label"),
        (lines() + "up,down\n", "line 5: expected two words and a label"),
        ("up,down\n" + lines(), "line 1: expected two words and a label"),
        ("up\n" + lines(), "line 1: expected two words"),
        (lines() + "up,,1\n", "line 5: expected two words"),
        ("hot cold 1\nice cream soup 0\n", "line 2: terms with spaces"),
        ("word1,word2,label\n", "no pairs"),
        ("", "no pairs"),
        (lines().encode("cp1252"), "not UTF-8"),
        ("word1,word2,POS,score\n" + lines("{a},{b},{y},9.1", "NA"), r"no label column.*POS \(A, N\)"),
        (lines(labels="na"), "no label column"),
        ("word1,word2,label\n" + lines(labels="NA"), "like word classes"),
        ("word1,word2,checked\n" + lines(), "what a yes in checked"),
        ("word1,word2,not_antonym\n" + lines(), "what a yes in not_antonym"),
        ("word1,word2,is_antonym,is_synonym\n" + lines("{a},{b},{y},0"), "is_antonym .* or is_synonym"),
        ("word1,word2,is_hypernym\n" + lines(), "mark hypernym pairs, which is not antonymy"),
        (lines("{a},{y},{b}", ("synonym", "antonym")), "labels in column 2"),
        ("oak,cod,false\noak,elm,sibl\n", "a yes or a no among several relations"),
        (lines() + "up,down,-1\n", "both 0 and -1"),
        ('{"word1": "hot", "word2": "cold", "label": 1}\n{"word1": "up"', "line 2: not a JSON object"),
        ('[{"word1": "hot", "word2": "cold", "label": 1}]', "not JSON lines"),
        (b"PAR1\x15\x04\x00\x00", "is not text"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_line(read, text, message):
    with pytest.raises(LexsemError, match=rf"pairs\.csv.*{message}"):
        read(text)


@pytest.mark.parametrize(
    "header", ["hypernym,word", "Hypernym,Hyponym", "word,hyponym", "parent,child", "category,item", "broader,narrower"]
)
def test_the_hypernym_comes_second_wherever_the_header_has_it(read, header):
    assert read(f"{header},label\nmetal,zinc,1\nzinc,metal,0\n", "hypernymy") == [
        ["zinc", "metal", 1],
        ["metal", "zinc", 0],
    ]
    frame = pd.DataFrame([["metal", "zinc", 1]], columns=[*header.split(","), "label"])
    assert labelled_pairs(frame, "hypernymy").to_numpy().tolist() == [["zinc", "metal", 1]]


def test_labels_stay_as_written_until_a_relation_needs_them(read, capsys):
    labels = ["ANT", "SYN", "HYPER", "PART_OF", "RANDOM"]
    text = "".join(f"a{n}\tb\t{label}\n" for n, label in enumerate(labels))
    assert [row[2] for row in read(text, None)] == labels
    assert [row[2] for row in read(text, "antonymy")] == [1, 0, UNRELATED]
    assert "left out: HYPER: 1, PART_OF: 1" in capsys.readouterr().err
    assert [row[2] for row in read(text + "c\td\tLivesIn\n", "hypernymy")] == [0, 0, 1, 0, 0, 0]
    assert "negatives of" in (said := capsys.readouterr().err) and "LivesIn: 1" in said
    assert [row[2] for row in read("word1,word2,is_synonym\na,b,1\nc,d,0\n", None)] == ["synonym", "not-synonym"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,hypernym\nc,d,hypernmy\n", "line 2: unknown label"),
        ("a,b,1\nc,d,0\ne,f,maybe\n", "line 3: unknown label"),
        ("oak,cod,false\noak,tree,hypo\n", "direction is unclear"),
        ("word1,word2,is_hyponym\na,b,1\n", "mark hyponym pairs"),
    ],
)
def test_a_doubtful_label_is_no_negative_of_hypernymy(read, text, message):
    with pytest.raises(LexsemError, match=message):
        read(text, "hypernymy")


def test_a_class_between_two_tagged_words_is_not_taken_for_a_word(read):
    text = "frog-n\treptile\thyper\tanimal-n\nfrog-n\treptile\tattri\tgreen-j\n"
    with pytest.raises(LexsemError, match="columns 1 and 4"):
        read(text, "hypernymy")


def test_spaces_with_a_header_and_further_columns(read):
    text = "WORD1 WORD2 POS TYPE SCORE\nup down A ant 0.5\nill sick A syn 3.5\nred far A no-rel 0.1\n"
    assert read(text) == [["up", "down", 1], ["ill", "sick", 0], ["red", "far", UNRELATED]]
    assert len(read(text, labelled=False)) == 3


@pytest.mark.parametrize("columns", ["Eins,zwei,drei", "3,1,2", [3, "zwei", 2], "eins,zwei"])
def test_columns_by_name_or_number(read, columns):
    text = "zwei,drei,eins\n" + lines("{b},{y},{a}", ("syn", "ant"))
    assert read(text.partition("\n")[2] if columns == "3,1,2" else text, columns=columns) == ROWS


@pytest.mark.parametrize(("columns", "message"), [("1", "takes two"), ("1,1", "twice"), ("0,1", "no column '0'")])
def test_bad_columns(read, columns, message):
    with pytest.raises(LexsemError, match=message):
        read(lines(), columns=columns)


@pytest.mark.parametrize("header", ["left,right", "source,target", "col1,col2", "Erstes,Zweites"])
def test_a_doubtful_first_row_is_pointed_out_and_can_be_named(read, capsys, header):
    text = f"{header}\nup,down\nill,sick\n"
    assert len(read(text, labelled=False)) == 3 and "--columns" in capsys.readouterr().err
    assert len(read(text, labelled=False, columns=header)) == 2 and not capsys.readouterr().err


def test_compressed_files_and_archives(tmp_path):
    (tmp_path / "pairs.csv").write_text(lines())
    (tmp_path / "PAIRS.CSV.GZ").write_bytes(gzip.compress(lines().encode()))
    with tarfile.open(tmp_path / "pairs.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "pairs.csv", "data/pairs.csv")
    with zipfile.ZipFile(tmp_path / "pairs.zip", "w") as archive:
        archive.writestr("pairs.csv", lines())
        archive.writestr("__MACOSX/._pairs.csv", "")
    for name in ("PAIRS.CSV.GZ", "pairs.tar.gz", "pairs.zip"):
        assert read_pairs(tmp_path / name).to_numpy().tolist() == ROWS
    with zipfile.ZipFile(tmp_path / "pairs.zip", "a") as archive:
        archive.writestr("more.csv", lines())
    with pytest.raises(LexsemError, match=r"archive of 2 files \(pairs.csv, more.csv\)"):
        read_pairs(tmp_path / "pairs.zip")


def test_workbooks(tmp_path):
    def written(sheets):
        with xlsxwriter.Workbook(tmp_path / "pairs.xlsx") as workbook:
            workbook.add_worksheet("Empty")
            for sheet in map(workbook.add_worksheet, sheets):
                for number, row in enumerate([["My pairs"], [], COLUMNS, *ROWS]):
                    sheet.write_row(number, 1, [True if cell == "true" else cell for cell in row])
        return tmp_path / "pairs.xlsx"

    assert read_pairs(written(["Pairs"])).to_numpy().tolist() == ROWS
    with zipfile.ZipFile(tmp_path / "bare.xlsx", "w") as archive:
        cells = "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in ("up", "down", "ant"))
        archive.writestr(
            "xl/worksheets/sheet1.xml", f"<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>"
        )
    assert read_pairs(tmp_path / "bare.xlsx").to_numpy().tolist() == [["up", "down", "ant"]]
    with pytest.raises(LexsemError, match=r"2 sheets \(Train, Test\)"):
        read_pairs(written(["Train", "Test"]))


def test_a_file_without_line_breaks_is_refused_before_it_is_read(read, tmp_path):
    (tmp_path / "long.csv").write_text("hot,cold,1," * 2_000_000)
    tracemalloc.start()
    with pytest.raises(LexsemError, match="line 1: longer than 100,000 characters"):
        read_pairs(tmp_path / "long.csv")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


terms = st.text("ab \",;#1é=-'", min_size=1, max_size=5).map(normal_form).filter(bool)


@pytest.mark.parametrize("name", ["p.tsv", "p.csv", "p.jsonl.gz", "p.xlsx", "p.csv.zip"])
@given(rows=st.lists(st.tuples(terms, terms, st.sampled_from(["ANT", "part of", "no"])), min_size=1, max_size=4))
def test_what_is_written_reads_back(tmp_path_factory, name, rows):
    path = tmp_path_factory.mktemp("pairs") / name
    write_tables({path: [pd.DataFrame(rows, columns=COLUMNS)]})
    assert list(read_pairs(path).itertuples(index=False, name=None)) == rows


def test_a_word_that_pandas_lost_is_named():
    frame = pd.DataFrame({"word1": ["hot", None], "word2": ["cold", "void"], "label": [1, 0]})
    with pytest.raises(LexsemError, match=r"pair 2.*keep_default_na"):
        labelled_pairs(frame, "antonymy")
