import hashlib
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from keras_lexsem.data import corpora, download, transfer
from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.storage import cache_dir

CONTENT = b"hot\tcold\t1\n" * 30_000


@pytest.fixture(autouse=True)
def waits(server, monkeypatch):
    """Makes the server the source of `set/pairs`, and lists the seconds that downloads would sleep."""
    server.files["pairs"] = CONTENT
    source = {"url": f"{server.url}/pairs", "sha256": hashlib.sha256(CONTENT).hexdigest()}
    monkeypatch.setitem(download.sources(), "set/pairs", source)
    monkeypatch.setattr(corpora, "ENWIKI_URL", server.url)
    slept = []
    monkeypatch.setattr(transfer, "time", SimpleNamespace(sleep=slept.append, time=time.time))
    return slept


def fetched():
    return download.fetch("set/pairs").read_bytes()


def test_a_file_is_downloaded_once_under_the_projects_name(server):
    assert fetched() == fetched() == CONTENT
    assert [headers["User-Agent"].partition("/")[0] for _, headers in server.requests] == ["keras-lexsem"]
    assert [path.name for path in cache_dir("data", "set").iterdir()] == ["pairs"]


def test_a_wrong_download_is_refused_and_leaves_nothing(server):
    server.files["pairs"] = CONTENT[:-3]
    with pytest.raises(LexsemError, match="wrong checksum") as caught:
        fetched()
    assert not isinstance(caught.value, UnavailableError)
    assert not list(cache_dir("data", "set").iterdir())


def test_a_missing_file_and_offline_mode_make_it_unavailable(server, monkeypatch, waits):
    del server.files["pairs"]
    with pytest.raises(UnavailableError, match="HTTP 404"):
        fetched()
    assert not waits
    monkeypatch.setenv("LEXSEM_OFFLINE", "1")
    with pytest.raises(UnavailableError, match="LEXSEM_OFFLINE"):
        fetched()


def test_a_busy_server_is_asked_again_when_it_says(server, waits):
    date = formatdate(time.time() + 60, usegmt=True)
    server.faults["pairs"] = [(429, {"Retry-After": 7}), (503, {"Retry-After": date}), (500,), (502,)]
    assert fetched() == CONTENT
    assert waits == pytest.approx([7, 60, 4, 8], rel=0.2)


@pytest.mark.parametrize("faults", [[(429,)] * 6, [(429, {"Retry-After": 86_400})]])
def test_a_server_that_stays_busy_is_no_reason_for_a_stand_in(server, faults):
    server.faults["pairs"] = list(faults)
    with pytest.raises(LexsemError, match="HTTP 429") as caught:
        fetched()
    assert not isinstance(caught.value, UnavailableError)


@pytest.mark.parametrize("ranges", [True, False])
def test_a_broken_connection_resumes_where_the_server_can(server, ranges):
    server.ranges, server.faults["pairs"] = ranges, [100_000, 100_000]
    assert fetched() == CONTENT
    starts = [int(headers.get("Range", "bytes=0-")[6:-1]) for _, headers in server.requests]
    assert len(starts) == 3 and starts[0] == 0 < starts[1] and (starts[2] > starts[1]) == ranges


@pytest.mark.parametrize("changed", [False, True])
def test_the_next_command_resumes_unless_the_file_has_changed(server, changed):
    server.faults["pairs"] = [100_000, *[(503,)] * 5]
    if changed:
        server.files["pairs"] = CONTENT[::-1]
    with pytest.raises(LexsemError, match="HTTP 503"):
        fetched()
    server.files["pairs"] = CONTENT
    assert fetched() == CONTENT and "Range" in server.requests[-1][1]


def test_a_download_that_was_killed_at_its_very_end_is_kept(server):
    (cache_dir("data", "set") / "pairs.partial").write_bytes(CONTENT)
    assert fetched() == CONTENT and len(server.requests) == 1


def test_the_mirror_comes_first_and_is_checked_too(tmp_path, monkeypatch):
    copy = tmp_path / "set" / "pairs"
    copy.parent.mkdir()
    copy.write_bytes(CONTENT)
    monkeypatch.setenv("LEXSEM_MIRROR", str(tmp_path))
    assert download.fetch("set/pairs") == copy
    copy.write_bytes(b"changed")
    with pytest.raises(LexsemError, match="wrong checksum"):
        download.fetch("set/pairs")


def test_a_wikipedia_shard_is_assembled_from_its_upstream_files_and_resumes(server, monkeypatch):
    for number in range(100):
        server.files[f"AA/wiki_{number:02}"] = f'<doc id="{number}">\nPage {number}\n \n</doc>\n'.encode()
    lines = [f"Page {number}\n" for number in range(100)]
    monkeypatch.setattr(corpora, "ENWIKI_SHARDS", {"AA": hashlib.sha256("".join(lines).encode()).hexdigest()})
    server.faults |= {"AA/wiki_10": [(429,)], "AA/wiki_50": [(429,)] * 6}
    with pytest.raises(LexsemError, match="wiki_50"):
        list(corpora.corpus_lines("enwiki2015"))
    assert list(corpora.corpus_lines("enwiki2015")) == lines
    assert len(server.requests) == 100 + 1 + 6
    monkeypatch.setenv("LEXSEM_OFFLINE", "1")
    assert list(corpora.corpus_lines("enwiki2015")) == lines
