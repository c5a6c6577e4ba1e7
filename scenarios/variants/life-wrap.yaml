name: Life on a 20x20 torus
description: Read the starting cells from life100.txt, run five generations on a grid whose edges wrap, and print the board and three counts.

extends: ../life-20x20.yaml
edges: wrap
