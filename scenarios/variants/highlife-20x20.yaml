name: HighLife on a 20x20 grid
description: Read the starting cells from life100.txt, run five generations of HighLife, and print the board and three counts.

extends: ../life-20x20.yaml
rule: highlife   # Life, with birth on 6 too

# The lab's cases, and what `lifecheck audit` shows that this variant needs besides.
cases:
  - name: handout
    points: 4
    seed: {file: ../handout-start.txt}
  - name: crowded
    points: 2
    hidden: true
    seed: {random: {cells: 170, key: 1}}
  - name: sparse
    points: 1
    hidden: true
    seed:
      - random: {cells: 50, size: 10x10, key: 2}
      - cells: [[1, 1], [1, 4], [2, 2], [2, 4], [3, 2], [3, 3], [3, 4], [4, 4]]
      - cells: [[1, 17], [1, 20], [2, 18], [2, 19], [3, 17], [4, 18], [4, 19], [4, 20]]
      - cells: [[17, 1], [17, 3], [17, 4], [19, 1], [19, 2], [19, 3], [20, 2], [20, 3], [20, 4]]
      - cells: [[17, 17], [17, 19], [17, 20], [19, 18], [19, 20], [20, 19]]
  - name: every-edge
    points: 2
    hidden: true
    seed:
      - {shape: border}
      - {random: {cells: 80, key: 3}}
  - name: corners
    points: 1
    hidden: true
    seed: {cells: [[1, 19], [1, 20], [2, 1], [2, 2], [2, 3], [2, 18], [19, 2], [19, 3], [20, 1], [20, 4], [20, 20]]}
