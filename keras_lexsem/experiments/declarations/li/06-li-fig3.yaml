id: li-fig3
title: "Li et al., Figure 3: the weight of the synonyms"
metrics: [accuracy, rsa, wmd, lr]
figure: alpha
layout: {rows: [variant], columns: [metric], percent: [accuracy, rsa, wmd, lr]}
names: {accuracy: Analogy accuracy}
choices:
  - The paper gives these curves only as a picture, so there are no published values.
  - Classification is by logistic regression. In the `full` profile, alpha 0.15 has the three seeds of the tables. The
    other values have one seed, and their intervals use the spread of alpha 0.15.
  - The `quick` profile runs three values of alpha, and trains the classifier on 6,000 stories.
settings: {method: {sample: 0.0001}}
profiles: {full: {seeds: 1}}
claims:
  - {says: Analogies get worse as alpha grows, metric: accuracy, better: ["ums:alpha=0.08"], than: ["ums:alpha=0.25"]}
  - {says: Synonyms are told from antonyms better as alpha grows, metric: rsa, better: ["ums:alpha=0.25"],
     than: ["ums:alpha=0.08"]}
  - {says: Sentence matching peaks at alpha 0.15, metric: wmd, better: ["ums:alpha=0.15"],
     than: ["ums:alpha=0.08", "ums:alpha=0.25"]}
  - {says: Classification peaks at alpha 0.1, metric: lr, better: ["ums:alpha=0.1"],
     than: ["ums:alpha=0.08", "ums:alpha=0.25"]}
rows:
  - {model: ums, variant: alpha=0.08, settings: {dataset: wordsim_analogy, task: analogy, method: {alpha: 0.08}}}
  - {model: ums, variant: alpha=0.1, settings: {dataset: wordsim_analogy, task: analogy, method: {alpha: 0.1}},
     profiles: &not-in-quick {quick: {run: false}}}
  - {model: ums, variant: alpha=0.12, settings: {dataset: wordsim_analogy, task: analogy, method: {alpha: 0.12}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.15, settings: {dataset: wordsim_analogy, task: analogy, method: {alpha: 0.15}},
     profiles: &seeds {full: {seeds: 3}}}
  - {model: ums, variant: alpha=0.2, settings: {dataset: wordsim_analogy, task: analogy, method: {alpha: 0.2}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.25, settings: {dataset: wordsim_analogy, task: analogy, method: {alpha: 0.25}}}
  - {model: ums, variant: alpha=0.08, settings: {dataset: ppdb, task: triples, method: {alpha: 0.08}}}
  - {model: ums, variant: alpha=0.1, settings: {dataset: ppdb, task: triples, method: {alpha: 0.1}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.12, settings: {dataset: ppdb, task: triples, method: {alpha: 0.12}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.15, settings: {dataset: ppdb, task: triples, method: {alpha: 0.15}},
     profiles: *seeds}
  - {model: ums, variant: alpha=0.2, settings: {dataset: ppdb, task: triples, method: {alpha: 0.2}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.25, settings: {dataset: ppdb, task: triples, method: {alpha: 0.25}}}
  - {model: ums, variant: alpha=0.08, settings: {dataset: snli, task: matching, method: {alpha: 0.08}}}
  - {model: ums, variant: alpha=0.1, settings: {dataset: snli, task: matching, method: {alpha: 0.1}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.12, settings: {dataset: snli, task: matching, method: {alpha: 0.12}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.15, settings: {dataset: snli, task: matching, method: {alpha: 0.15}},
     profiles: *seeds}
  - {model: ums, variant: alpha=0.2, settings: {dataset: snli, task: matching, method: {alpha: 0.2}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.25, settings: {dataset: snli, task: matching, method: {alpha: 0.25}}}
  - {model: ums, variant: alpha=0.08, settings: {dataset: ag_news, task: lr, method: {alpha: 0.08}},
     profiles: &fewer-stories {quick: {options: {most: 6000}}}}
  - {model: ums, variant: alpha=0.1, settings: {dataset: ag_news, task: lr, method: {alpha: 0.1}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.12, settings: {dataset: ag_news, task: lr, method: {alpha: 0.12}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.15, settings: {dataset: ag_news, task: lr, method: {alpha: 0.15}},
     profiles: {<<: [*seeds, *fewer-stories]}}
  - {model: ums, variant: alpha=0.2, settings: {dataset: ag_news, task: lr, method: {alpha: 0.2}},
     profiles: *not-in-quick}
  - {model: ums, variant: alpha=0.25, settings: {dataset: ag_news, task: lr, method: {alpha: 0.25}},
     profiles: *fewer-stories}
