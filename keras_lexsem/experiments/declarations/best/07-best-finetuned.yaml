id: best-finetuned
title: "Our fine-tuned model, on antonymy"
metrics: [f1, calibration-error]
named_only: [quick, full, paper]
layout: {metrics: [f1], published_as: Best in the thesis}
choices:
  - "`finetuned` blends `best` with RoBERTa-base, fine-tuned on both words at once. It has the recipe of `best-relations`,
    and one seed."
  - The published values are the best of the thesis's tables, of any model.
  - "`best-alone` and `partner-alone` are its two halves: `best`, on the 8-bit encoders, and the transformer."
  - F1 is for the forced choice between antonym and synonym, as in the papers. The word classes are pooled.
settings: {recipe: {encoder: "hf:FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b"}}
profiles: {smoke: {run: false}, full: {seeds: 1}, paper: {seeds: 1}}
rows:
  - model: finetuned
    settings: {dataset: nguyen2017, vectors: int8-antonymy-en, recipe: {model: finetuned-antonymy}, keep_model: true}
    published: {adjective: [0.902, null], verb: [0.917, null], noun: [0.877, null]}
  - model: finetuned
    settings: {dataset: xie2021_lexical, vectors: int8-antonymy-en, recipe: {model: finetuned-antonymy}, keep_model: true}
    published: {adjective: [0.809, null], verb: [0.793, null], noun: [0.785, null]}
