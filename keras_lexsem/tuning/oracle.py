"""The oracle of our searches: random sampling, with optional successive halving."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import keras_tuner
import numpy as np
from keras_tuner.engine.trial import Trial, TrialStatus

OBJECTIVE = keras_tuner.Objective("val_f1", "max")
_PROMOTED_FRACTION = 1 / 4
# Early epochs say little about which of the best few configurations will win, so at least this many are promoted.
_MIN_PROMOTED = 4


class Round(NamedTuple):
    """A round trains at most `size` configurations from scratch, for `epochs` or, with `None`, until early stopping."""

    size: int
    epochs: int | None


def derive_tuner_seed(seed: int) -> int:
    """Map a seed to a random positive one for KerasTuner.

    KerasTuner increments its seed for each draw, so consecutive seeds would share draws. It also ignores a seed of 0.

    Args:
        seed: Any non-negative integer.

    Returns:
        A seed for a KerasTuner oracle.
    """
    return int(np.random.default_rng(seed).integers(1, 1 << 30))


class SuccessiveHalvingOracle(keras_tuner.oracles.RandomSearchOracle):
    """Samples configurations as KerasTuner's random search does, and promotes the best quarter of each round.

    Each fit is one KerasTuner trial. A configuration is promoted as soon as no unfinished trial can displace it, so
    rounds overlap, and the result does not depend on the order in which trials end. Ties go to the configuration that
    was sampled first. The state is in memory only: `ParallelTuner` resumes by replaying cached scores.

    Args:
        configuration_count: How many configurations to sample. A small space may have fewer distinct ones.
        epoch_budgets: The epochs of each round before the last. With none, this is a plain random search.
        seed: Determines the samples. A longer search begins with the configurations of a shorter one.
        hyperparameters: The search space.

    Attributes:
        rounds: The size and epoch budget of each round.
    """

    def __init__(
        self,
        configuration_count: int,
        epoch_budgets: Sequence[int] = (),
        seed: int = 0,
        hyperparameters: keras_tuner.HyperParameters | None = None,
    ) -> None:
        super().__init__(
            OBJECTIVE,
            max_trials=None,
            seed=derive_tuner_seed(seed),
            hyperparameters=hyperparameters,
            max_consecutive_failed_trials=math.inf,
        )
        self.verbose = 0
        self.rounds = _plan_rounds(configuration_count, epoch_budgets)
        # For each round, the trial IDs by configuration number.
        self._trial_ids: list[dict[int, str]] = [{} for _ in self.rounds]
        self._round_indices: dict[str, int] = {}

    def populate_space(self, trial_id: str) -> dict[str, Any]:
        """Choose the next trial: a new configuration or, once all are sampled, a promoted one.

        Args:
            trial_id: The ID of the new trial.

        Returns:
            Its `status` and `values`. The status is `IDLE` if the choice depends on a running trial.
        """
        number = len(self._trial_ids[0])
        if number < self.rounds[0].size:
            response = super().populate_space(trial_id)
            if response["status"] == TrialStatus.RUNNING:
                return self._add_trial(trial_id, 0, number, response["values"])
            # The space is exhausted. The first round has begun, so it keeps its budget.
            self.rounds = _plan_rounds(number, [epochs for _, epochs in self.rounds if epochs], keep_first=True)
            del self._trial_ids[len(self.rounds) :]
        if promotion := self._find_promotion():
            round_index, number = promotion
            values = self.trials[self._trial_ids[0][number]].hyperparameters.values
            return self._add_trial(trial_id, round_index, number, dict(values))
        return {"status": TrialStatus.IDLE if self.ongoing_trials else TrialStatus.STOPPED}

    def get_round(self, trial_id: str) -> Round:
        """Return the round that the trial `trial_id` belongs to."""
        return self.rounds[self._round_indices[trial_id]]

    def get_last_trials(self) -> list[Trial]:
        """Return each configuration's trial in the last round that it reached, in sampling order."""
        trial_ids = {number: trial_id for members in self._trial_ids for number, trial_id in members.items()}
        return [self.trials[trial_id] for trial_id in trial_ids.values()]

    def get_best_trials(self, num_trials: int = 1) -> list[Trial]:
        """Return up to `num_trials` completed trials of the last round, the best first."""
        return [self.trials[self._trial_ids[-1][number]] for number in self._rank_round(-1)[:num_trials]]

    def save(self) -> None:
        """Write nothing, since the state is in memory only."""

    def _save_trial(self, trial: Trial) -> None:
        """Write nothing, since the state is in memory only."""

    def _add_trial(self, trial_id: str, round_index: int, number: int, values: dict[str, Any]) -> dict[str, Any]:
        self._trial_ids[round_index][number] = trial_id
        self._round_indices[trial_id] = round_index
        return {"status": TrialStatus.RUNNING, "values": values}

    def _rank_round(self, round_index: int) -> list[int]:
        """Return the numbers of the configurations that completed a round, the best first."""
        trials = {number: self.trials[trial_id] for number, trial_id in self._trial_ids[round_index].items()}
        completed = (number for number, trial in trials.items() if trial.status == TrialStatus.COMPLETED)
        return sorted(completed, key=lambda number: (-trials[number].score, number))

    def _find_promotion(self) -> tuple[int, int] | None:
        """Return the round index and the number of a configuration that is certain to advance and has not yet."""
        may_grow = False
        for index, members in enumerate(self._trial_ids[:-1]):
            unscored_count = sum(self.trials[trial_id].status == TrialStatus.RUNNING for trial_id in members.values())
            if may_grow:
                unscored_count += self.rounds[index].size - len(members)
            for number in self._rank_round(index)[: max(self.rounds[index + 1].size - unscored_count, 0)]:
                if number not in self._trial_ids[index + 1]:
                    return index + 1, number
            may_grow = unscored_count > 0
        return None


def _plan_rounds(size: int, epoch_budgets: Sequence[int], keep_first: bool = False) -> list[Round]:
    """Return the rounds for `size` configurations, without those that would drop none unless `keep_first` is set."""
    rounds: list[Round] = []
    for epochs in epoch_budgets:
        if size > _MIN_PROMOTED or (keep_first and not rounds):
            rounds.append(Round(size, epochs))
            size = min(max(math.ceil(size * _PROMOTED_FRACTION), _MIN_PROMOTED), size)
    return [*rounds, Round(size, None)]
