id: thesis-8
title: "Table 8: the parasiamese network"
tolerance: 0.02
figure: comparison
layout:
  rows: [model]
  columns: [subset, metric]
  note: For the ELMo row, we use a sentence encoder's vectors in place of ELMo's.
names:
  published-settings: The thesis's winning settings
  plain-distance: Unsquared distance
  reversed: Both word orders
  glove: GloVe
published_vectors: "fasttext:enwik9:5"
choices:
  - One model is trained on all three word classes, and is scored on each class separately.
  - As in the thesis, a random search of 200 whole trials chooses the parasiamese network's settings on validation, and
    the ablations take the same settings. `quick` does not search, and takes the settings that the thesis's own search
    found, as the control `published-settings` does.
  - The thesis does not name its distance. Ours is the squared Euclidean distance, as in chapter 7. The control
    `plain-distance` has the unsquared one.
  - The parasiamese network encodes the second word twice, and is trained on each pair in both word orders. The thesis
    does not say that of its baseline, so only the control `reversed` trains the baseline on both orders.
  - Pretraining trains a siamese network with the synonyms as its positive pairs.
  - The epoch with the best validation F1 is scored. Training stops when neither validation F1 nor accuracy has improved
    for as many epochs as the patience.
  - The baseline's batch size and patience are not published, so we use 64 and 5.
  - In place of ELMo we use a sentence encoder's vector of the word alone. Vectors other than the thesis's are scaled to
    length 4, about that of its own.
  - >-
    `leak-free` scores the same model on only those test pairs that are not in the training set, in either word order.
settings: {dataset: nguyen2017}
profiles: {full: {seeds: 10}, paper: {seeds: 10}}
published_caveats:
  parasiamese-elmo: The published scores of the ELMo row are on ELMo's vectors.
claims:
  - {says: Every row reaches its published F1, than: [published]}
  - {says: The parasiamese network beats AntSynNet, better: [parasiamese], than: [antsynnet]}
  - {says: The parasiamese network beats the concatenation baseline, better: [parasiamese], than: [concat]}
  - {says: The relaxed loss helps the parasiamese network, better: [parasiamese], than: [parasiamese-no-relax]}
  - {says: Pretraining on synonyms helps, better: [parasiamese], than: [parasiamese-no-pre]}
rows:
  - model: concat
    published: {adjective: [0.691, 0.664, 0.677], verb: [0.756, 0.641, 0.694], noun: [0.764, 0.716, 0.739]}
  - model: antsynnet
    settings: {run: false}
    published: {adjective: [0.763, 0.807, 0.784], verb: [0.743, 0.815, 0.777], noun: [0.816, 0.898, 0.855]}
  - model: parasiamese-no-relax
    settings: {winner: parasiamese, adapted: &adapted {length: 4}, recipe: {model: parasiamese, relaxation: 0}}
    profiles: &searched
      full: &search {search: {trials: 200, fast: false, model: parasiamese}}
      paper: *search
    published: {adjective: [0.735, 0.804, 0.768], verb: [0.815, 0.894, 0.853], noun: [0.786, 0.857, 0.82]}
  - model: parasiamese-no-pre
    settings: {winner: parasiamese, adapted: *adapted, recipe: {model: parasiamese, pretrain: false}}
    profiles: *searched
    published: {adjective: [0.764, 0.848, 0.804], verb: [0.825, 0.892, 0.857], noun: [0.787, 0.849, 0.817]}
  - model: parasiamese-elmo
    settings: {winner: parasiamese, vectors: contextual-en, adapted: *adapted, recipe: {model: parasiamese}}
    profiles: *searched
    published: {adjective: [0.838, 0.844, 0.841], verb: [0.83, 0.91, 0.869], noun: [0.802, 0.855, 0.827]}
  - model: parasiamese
    settings: {winner: parasiamese, adapted: *adapted, keep_model: true}
    profiles: *searched
    published: {adjective: [0.855, 0.857, 0.856], verb: [0.864, 0.921, 0.891], noun: [0.837, 0.859, 0.848]}
controls:
  - variant: published-settings
    about: The layers, optimiser, margins and batch size that the thesis's search found.
    settings: {seeds: 5, search: null, winner: null}
    models: [parasiamese-no-relax, parasiamese-no-pre, parasiamese]
  - variant: plain-distance
    about: As `published-settings`, with the unsquared Euclidean distance.
    settings: {seeds: 5, search: null, winner: null, recipe: {squared: false}}
    models: [parasiamese]
  - variant: reversed
    about: Trained on each pair in both word orders, as the parasiamese network is.
    settings: {seeds: 5, recipe: {reverse: true}}
    models: [concat]
  - variant: glove
    about: GloVe's vectors, scaled to length 4.
    settings: {seeds: 5, vectors: static-en, recipe: {length: 4}}
    models: [parasiamese-no-pre, parasiamese]
