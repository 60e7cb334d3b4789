id: thesis-fig19
title: "Figure 19: accuracy after each epoch"
metrics: [accuracy]
figure: learning-curve
published_vectors: "fasttext:enwik9:5"
choices:
  - Training accuracy is measured after each epoch, without dropout. The table has the test accuracy of the epoch that
    is best on validation.
profiles:
  full: {seeds: 1}
  paper: {seeds: 1}
rows:
  - model: order-selu-relu
    settings: {dataset: hypenet-lexical, train_curve: true}
