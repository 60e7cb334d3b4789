id: li-4
title: "Li et al., Table 4: news classification"
metrics: [cnn, lr]
layout:
  rows: [model]
  columns: [metric]
  percent: [cnn, lr]
  note: The scores are the accuracies of a convolutional network (CNN) and of logistic regression (LR).
choices:
  - We merge the available samples of the training set, and remove repeated stories and test stories. The test set is
    the paper's.
  - The network has 100 filters for each of the widths 3, 4 and 5, and trains for one epoch (four in the `paper`
    profile). The `quick` profile trains on 6,000 stories. The network's own seed is fixed, so the spread comes from the
    word vectors alone.
settings: {method: {sample: 0.0001}}
profiles:
  smoke: {options: {most: 64}}
  quick: {options: {most: 6000}}
claims:
  - {says: UMT classifies news better than Skip-gram with a CNN, metric: cnn, better: [umt], than: [skipgram]}
  - {says: UMS classifies news better than Skip-gram with a CNN, metric: cnn, better: [ums], than: [skipgram]}
  - {says: BMTS classifies news better than Skip-gram with a CNN, metric: cnn, better: [bmts], than: [skipgram]}
  - {says: UMT classifies news better than Skip-gram with LR, metric: lr, better: [umt], than: [skipgram]}
  - {says: UMS classifies news better than Skip-gram with LR, metric: lr, better: [ums], than: [skipgram]}
  - {says: BMTS classifies news better than Skip-gram with LR, metric: lr, better: [bmts], than: [skipgram]}
  - {says: The three baselines are worse than Skip-gram with LR, metric: lr, better: [skipgram],
     than: [jointrcm, wetd, dict2vec]}
rows:
  - {model: skipgram, settings: &cnn {dataset: ag_news, task: cnn}, profiles: {paper: &long {options: {epochs: 4}}},
     published: {all: [0.909, null]}}
  - {model: jointrcm, settings: {<<: *cnn, method: &own {sample: 0.001}}, profiles: {paper: *long},
     published: {all: [0.9077, null]}}
  - {model: wetd, settings: {<<: *cnn, method: *own}, profiles: {paper: *long},
     published: {all: [0.9064, null]}}
  - {model: dict2vec, settings: *cnn, profiles: {paper: *long}, published: {all: [0.9033, null]}}
  - {model: umt, settings: *cnn, profiles: {paper: *long}, published: {all: [0.9126, null]}}
  - {model: ums, settings: *cnn, profiles: {paper: *long}, published: {all: [0.9118, null]}}
  - {model: bmts, settings: *cnn, profiles: {paper: *long}, published: {all: [0.9113, null]}}
  - {model: skipgram, settings: &lr {dataset: ag_news, task: lr}, published: {all: [null, 0.8821]}}
  - {model: jointrcm, settings: {<<: *lr, method: *own}, published: {all: [null, 0.8783]}}
  - {model: wetd, settings: {<<: *lr, method: *own}, published: {all: [null, 0.8757]}}
  - {model: dict2vec, settings: *lr, published: {all: [null, 0.8732]}}
  - {model: umt, settings: *lr, published: {all: [null, 0.8845]}}
  - {model: ums, settings: *lr, published: {all: [null, 0.8846]}}
  - {model: bmts, settings: *lr, published: {all: [null, 0.8837]}}
