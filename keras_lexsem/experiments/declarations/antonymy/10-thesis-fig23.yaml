id: thesis-fig23
title: "Figure 23: the parasiamese network"
metrics: []
figure: diagram
