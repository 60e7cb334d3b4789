id: thesis-fig26
title: "Figure 26: the symmetric parasiamese network"
metrics: []
figure: diagram
