name: Rule 30 on a row
description: Read a number of generations and a row of 0s and 1s, and print the triangle that rule 30 makes of it.

grid: 1x63
rule: W30
generations: 31

# Every generation is printed, a line each. Students may use any glyphs.
output:
  alive: "#"
  dead: "."

program:
  input: none
  stdin: |
    {{.Generations}}
    {{picture "1" "0"}}

grading:
  feedback: lines      # marks, mistakes, or also the line of each mistake
  # One slip spoils the whole triangle. Where lifecheck proves what the slips are,
  # each costs this share of full marks instead.
  deductions:
    rule: 0.25
    edges: 0.15
    generations: 0.1
    input: 0.15
    update: 0.25

cases:
  - name: one-cell
    points: 4
    seed: {cells: [[1, 32]]}
    # Golly's rule W30 gives these populations, as the differences of its running totals.
    expect:
      at:
        0: {stats: {population: 1}}
        1: {stats: {population: 3}}
        2: {stats: {population: 3}}
        3: {stats: {population: 6}}
        4: {stats: {population: 4}}
        5: {stats: {population: 9}}
        6: {stats: {population: 5}}
        7: {stats: {population: 12}}
  - name: crowded
    points: 3
    hidden: true
    generations: 20
    seed: {random: {cells: 30, key: 1}}
  - name: both-ends
    points: 3
    hidden: true
    grid: 1x40
    generations: 12
    seed: {cells: [[1, 1], [1, 2], [1, 9], [1, 20], [1, 22], [1, 38], [1, 40]]}
