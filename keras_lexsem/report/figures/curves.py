"""Scores as a function of the training size, the epoch or alpha."""

from collections import defaultdict

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from keras_lexsem.experiments.published import f1_of
from keras_lexsem.report.cells import COLUMNS, Cell
from keras_lexsem.report.figures.style import BLUE, COLUMN_WIDTH, GREY, ORANGE, Rows, set_size
from keras_lexsem.report.section import Section

# On a narrower range of scores, noise would look like a trend.
_NARROWEST_RANGE = 0.03
_TASKS = {"accuracy": "Analogies", "rsa": "RSA", "wmd": "Matching (WMD)", "lr": "News (LR)"}


def training_share(figure: Figure, section: Section, width: float | None) -> Rows:
    """Draw the thesis's Figure 20: test F1 against the share of the training pairs, for each data set that was run."""
    datasets = dict.fromkeys(row.dataset for row in section.headline_rows)
    cells = [cell for cell in section.cells if cell.dataset in datasets and "+" not in cell.variant]
    set_size(figure, width or COLUMN_WIDTH, 0.5 + 1.4 * len(datasets))
    grid = figure.subplots(len(datasets), sharex=True, squeeze=False)[:, 0]
    for axes, dataset in zip(grid, datasets, strict=True):
        by_share: dict[float, dict[str, Cell]] = defaultdict(dict)
        for cell in (cell for cell in cells if cell.dataset == dataset):
            by_share[float(cell.variant.removeprefix("train="))][cell.metric] = cell
        ours, published = {}, {}
        for share, metrics in sorted(by_share.items()):
            if "f1" in metrics:
                ours[share] = metrics["f1"].measured
            if (f1 := f1_of(metrics["precision"].published, metrics["recall"].published)) is not None:
                published[share] = f1
        if published:
            axes.plot(list(published), list(published.values()), "D--", color=ORANGE, mfc="none", label="Published")
        axes.plot(list(ours), list(ours.values()), "o-", color=BLUE, label="Ours")
        axes.set(title=section.names.dataset(dataset), ylabel="Test F1", ylim=(-0.05, 1))
    grid[-1].set_xlabel("Share of the training pairs")
    grid[-1].xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    grid[0].legend(loc="lower right")
    return [COLUMNS, *(cell.row for cell in cells)]


def learning_curve(figure: Figure, section: Section, width: float | None) -> Rows:
    """Draw the thesis's Figure 19: training and validation accuracy after each epoch."""
    set_size(figure, width or COLUMN_WIDTH, 2.3)
    axes, record = figure.subplots(), section.first_record
    rows = [(epoch, p["train_accuracy"], p["val_accuracy"]) for epoch, p in enumerate(record["curve"], 1)]
    epochs, training, validation = zip(*rows, strict=True)
    axes.plot(epochs, training, "o-", color=BLUE, label="Training")
    axes.plot(epochs, validation, "^--", color=ORANGE, label="Validation")
    axes.axvline(record["epoch"], color=GREY, linestyle=":", label="Scored epoch")
    axes.set(xlabel="Epoch", ylabel="Accuracy")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(loc="outside upper right", ncols=3, fontsize="small")
    return [("epoch", "training accuracy", "validation accuracy"), *rows]


def alpha(figure: Figure, section: Section, width: float | None) -> Rows:
    """Draw Li et al.'s Figure 3: each task's accuracy against alpha, the weight of the synonyms."""
    set_size(figure, width or COLUMN_WIDTH, 3.0)
    grid = figure.subplots(2, 2, sharex=True)
    for axes, (metric, title) in zip(grid.flat, _TASKS.items(), strict=True):
        cells = [cell for cell in section.cells if cell.metric == metric]
        alphas = [float(cell.variant.removeprefix("alpha=")) for cell in cells]
        axes.errorbar(alphas, [cell.measured for cell in cells], [cell.sd or 0 for cell in cells], fmt="o-", color=BLUE)
        low, high = axes.get_ylim()
        slack = max(_NARROWEST_RANGE - (high - low), 0) / 2
        axes.set(title=title, ylim=(low - slack, high + slack))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    for bottom, left in zip(grid[1], grid[:, 0], strict=True):
        bottom.set_xlabel(section.names.variant("alpha"))
        left.set_ylabel("Accuracy")
    return [COLUMNS, *(cell.row for cell in section.cells)]
