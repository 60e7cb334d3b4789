id: thesis-fig25
title: "Figure 25: the repelling parasiamese network"
metrics: []
figure: diagram
