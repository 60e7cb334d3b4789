id: thesis-fig22
title: "Figure 22: the siamese network"
metrics: []
figure: diagram
