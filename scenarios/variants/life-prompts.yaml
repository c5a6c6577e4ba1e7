name: Life with prompts
description: Ask for the size of the grid, the number of generations and the starting cells, and print every generation.

extends: ../life-20x20.yaml
grid: 20x30
generations: 4

output:
  show: all
  dead: "."
  ruler: false
  title: "Generation {{.Generation}}"
  stats:
    - {of: population, label: "Live cells: ", each: true}

# The answers to the prompts, a line each.
program:
  input: none
  stdin: |
    {{.Rows}}
    {{.Columns}}
    {{.Generations}}
    {{len .Cells}}
    {{range .Cells}}{{.Row}} {{.Column}}
    {{end}}

# The lab's cases, and what `lifecheck audit` shows that this variant needs besides.
cases:
  - name: handout
    points: 4
    seed: {file: ../handout-start.txt}
  - name: crowded
    points: 1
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
  - name: other-size
    points: 1
    hidden: true
    grid: 18x28
    generations: 5
    seed: {cells: [[1, 2], [1, 4], [1, 24], [1, 26], [1, 28], [2, 1], [2, 4], [2, 26], [3, 3], [3, 4],
      [3, 24], [3, 25], [4, 1], [4, 4], [4, 24], [4, 25], [4, 27], [17, 28], [18, 1],
      [18, 2], [18, 26], [18, 27], [18, 28]]}
  - name: corners
    points: 1
    hidden: true
    seed: {cells: [[1, 1], [2, 1], [2, 30], [17, 30], [18, 27], [18, 29], [18, 30], [19, 28], [19, 29]]}
