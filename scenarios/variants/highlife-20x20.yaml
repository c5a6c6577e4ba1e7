name: HighLife on a 20x20 grid
description: Read the starting cells from life100.txt, run five generations of HighLife, and print the board and three counts.

extends: ../life-20x20.yaml
rule: highlife   # Life, with birth on 6 too
