id: thesis-b
title: "Appendix B: the properties that trained models keep"
metrics: [triples, symmetry, transitivity, antitransitivity, anti-euclidean]
layout:
  blocks: [dataset]
  rows: [model, variant]
  columns: [metric]
  note: Each share is how often the model accepts a property's conclusion, where it accepts the premises.
names: {synonymy: Siamese output (synonymy)}
published_vectors: "fasttext:enwik9:5"
choices:
  - The thesis argues for these properties, and does not measure them.
  - A triple is three words a, b and c for which the data set, in any of its parts, relates a to b and b to c. `triples`
    counts those in which the model accepts both pairs, which are the premises of transitivity.
  - Antonymy should be symmetric, antitransitive and anti-Euclidean. Synonymy should be symmetric and transitive.
    Hypernymy should be transitive, and not symmetric.
  - The siamese network is trained to bring antonyms close together. The variant `synonymy` is the parasiamese network's
    siamese output.
settings: {dataset: nguyen2017, analysis: axioms}
profiles:
  full: {seeds: 1}
  paper: {seeds: 1}
rows:
  - model: siamese
  - model: parasiamese
    settings: &parasiamese {winner: parasiamese, adapted: {length: 4}}
    profiles: &searched
      full: &search {search: {trials: 200, fast: false}}
      paper: *search
  - {model: parasiamese, variant: synonymy, settings: {<<: *parasiamese, options: {synonymy: true}}, profiles: *searched}
  - model: order-selu-relu
    settings: {dataset: hypenet-lexical}
