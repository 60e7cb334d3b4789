import selectors

from huggingface_hub import constants

from keras_lexsem.vectors.hub import limit_hub_timeouts


def test_a_timeout_of_years_is_cut_to_one_that_a_selector_takes(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 1_500_000_000)
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 30)
    limit_hub_timeouts()
    assert constants.HF_HUB_DOWNLOAD_TIMEOUT == 30
    with selectors.PollSelector() as selector, (tmp_path / "ready").open("w") as file:
        selector.register(file, selectors.EVENT_WRITE)
        assert selector.select(constants.HF_HUB_ETAG_TIMEOUT)
