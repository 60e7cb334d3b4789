id: thesis-fig18
title: "Figure 18: the order embedding"
metrics: []
figure: diagram
