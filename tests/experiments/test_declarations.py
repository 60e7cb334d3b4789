import pytest

from keras_lexsem.experiments.catalogue import choose, declarations
from keras_lexsem.experiments.own_files import check_declaration
from keras_lexsem.experiments.profile import load_profile, load_search_winners

PROFILES = ["smoke", "quick", "full", "paper"]


@pytest.mark.parametrize("profile", PROFILES)
def test_every_row_of_every_declaration_can_run(profile):
    for declaration in declarations().values():
        check_declaration(declaration, profile)
        uses = load_profile(profile).vectors
        for _, settings in declaration.resolve(profile):
            assert not settings.vectors or ":" in settings.vectors or settings.vectors in uses


@pytest.mark.parametrize("table", ["thesis-2", "thesis-8", "thesis-12", "thesis-16"])
def test_the_default_run_trains_each_headline_row_once_and_as_full_does(table):
    full = {(row.model, row.variant, item.dataset): item for row, item in declarations()[table].resolve("full")}
    for row, settings in declarations()[table].resolve("quick"):
        assert (settings.seeds, settings.epoch_cap, settings.search) == (1, None, None)
        expected = full[row.model, row.variant, settings.dataset]
        assert bool(settings.winner) == bool(expected.search)
        assert settings.winner or settings.recipe == expected.recipe


def test_a_winner_stands_in_for_a_search_only_where_there_is_none():
    def get_batch_size(profile):
        rows = declarations()["thesis-12"].resolve(profile)
        return next(item.recipe.get("batch_size") for _, item in rows if str(item.winner).endswith("lexical"))

    assert get_batch_size("quick") == load_search_winners()["contrastive-htwin-sym-lexical"]["batch_size"]
    assert get_batch_size("full") is None


def test_what_suits_other_vectors_is_left_out_on_the_papers():
    def get_lengths(**options):
        rows = declarations()["thesis-12"].resolve("full", **options)
        lengths = {row.model: row.recipe(settings).length for row, settings in rows if settings.run and not row.variant}
        return lengths["parasiamese"], lengths["triplet"]

    assert get_lengths(published_vectors=True) == (None, None)
    assert get_lengths() == (None, 2)
    assert get_lengths(user_vectors=True) == (4, 2)


def test_published_f1_follows_from_published_precision_and_recall():
    for declaration in (item for item in declarations().values() if item.metrics[:3] == ["precision", "recall", "f1"]):
        for p, r, f1, *_ in (values for row in declaration.rows for values in row.published.values()):
            assert f1 is None or f1 == pytest.approx(2 * p * r / (p + r), abs=0.011)


def test_the_paper_profile_has_the_published_trial_counts():
    def trials(name):
        return {settings.search.trials for _, settings in declarations()[name].resolve("paper") if settings.search}

    assert (trials("thesis-8"), trials("thesis-12"), trials("thesis-18")) == ({200}, {100, 200}, {200})


def test_choosing_by_id_alias_and_part():
    assert [item.id for item in choose(["Thesis-Fig20", "thesis-8"], "quick")] == ["thesis-8", "thesis-3"]
    assert "thesis-c" not in [item.id for item in choose([], "quick") + choose(["antonymy"], "quick")]
    assert "thesis-c" in [item.id for item in choose(["antonymy"], "full")]
    assert [item.id for item in choose(["best"], "quick")][:3] == ["best-antonymy", "best-unrelated", "best-hypernymy"]
