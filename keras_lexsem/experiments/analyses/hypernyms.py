"""Why the lexical hypernymy split is unstable: each run's scores on the commonest hypernyms."""

from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record, unpack
from keras_lexsem.training.metrics import binary_scores


def by_hypernym(subject: Subject, count: int = 5) -> Record:
    """List each run's recall for the hypernyms with most positive test pairs, and its F1 on the other pairs."""
    test = subject.splits.test
    labels, sizes = test.label.to_numpy(bool), test.word2[test.label == 1].value_counts().head(count)
    rest = ~test.word2.isin(sizes.index).to_numpy()
    rows = []
    for record in subject.records:
        predicted = unpack(record["test"]["predicted"][""], len(test))
        recalls = [predicted[labels & (test.word2 == word).to_numpy()].mean() for word in sizes.index]
        overall, others = binary_scores(labels, predicted)["f1"], binary_scores(labels[rest], predicted[rest])["f1"]
        rows.append([str(record["seed"]), *(f"{x:.2f}" for x in (record["val_f1"], overall, *recalls, others))])
    header = ["seed", "validation F1", "test F1", *(f"recall, {w} ({n})" for w, n in sizes.items()), "F1, other pairs"]
    title = f"Each run of {subject.run.recipe.model} on {subject.dataset}, whose test part has {labels.sum()} positives"
    return {"scores": [], "listing": {"title": title, "header": header, "rows": rows}}
