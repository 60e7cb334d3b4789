id: thesis-fig27
title: "Figure 27: the Spanish antonymy and synonymy graphs"
metrics: [largest-component, other-components]
figure: graphs
layout: {rows: [variant], columns: [metric]}
names: {graph=antonymy: Antonymy, graph=synonymy: Synonymy}
choices:
  - The largest connected component fills the disc, in breadth-first order from its word with the most links. The other
    components lie around it.
rows:
  - model: data
    settings: {dataset: camacho2022-random, analysis: graphs}
    published: {graph=antonymy: [16651, 298], graph=synonymy: [44576, 9770]}
