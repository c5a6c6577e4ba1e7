name: Wireworld
description: Read a circuit from circuit.txt, run twelve generations of Wireworld, and print the board and two counts.

# The automaton. "rule: wireworld" would say the same.
grid: 11x20
edges: dead
rule:
  states: {empty: ".", head: "H", tail: "t", wire: "#"}   # the first is the background
  transitions:                                            # the first that applies wins
    - {from: head, to: tail}
    - {from: tail, to: wire}
    - {from: wire, to: head, when: {head: [1, 2]}}        # counts of neighbours in a state
generations: 12

# What a right program prints. Students may use other glyphs or digits, and their own labels.
output:
  show: each
  title: "Generation {{.Generation}}"
  stats:
    - {of: count head, label: "Heads: "}
    - {of: count wire, label: "Wires: "}

program:
  input: {file: circuit.txt, format: sized-picture}
  limits: {time: 2s, memory: 512MiB}

grading:
  feedback: lines      # marks, mistakes, or also the line of each mistake
  weights: {board: 0.8, stats: 0.2}

cases:
  # Two clocks each feed a diode. The upper diode passes electrons, and the lower stops them.
  # The expected board was made with Golly's WireWorld rule.
  - name: diodes
    points: 4
    seed:
      board: |
        ....................
        ..tH....##..........
        .#..#####.#########.
        ..##....##..........
        ....................
        ....................
        ....................
        ..tH....##..........
        .#..####.##########.
        ..##....##..........
        ....................
    expect:
      stats: {count head: 8, count wire: 30, population: 46}
      board: |
        ....................
        ..tH....tH..........
        .#..####t.####tH###.
        ..##....tH..........
        ....................
        ....................
        ....................
        ..tH....tH..........
        .#..####.H#########.
        ..##....tH..........
        ....................

  # Of a hidden case, students see only its name, verdict and points.
  - name: tangle
    points: 3
    hidden: true
    seed:
      - {random: {density: 0.5, key: 1}, state: wire}
      - {random: {cells: 12, key: 2}, state: tail}
      - {random: {cells: 20, key: 3}, state: head}
  - name: every-edge
    points: 3
    hidden: true
    seed:
      - {shape: border, state: wire}
      - {random: {density: 0.3, key: 4}, state: wire}
      - {random: {cells: 15, key: 5}, state: head}
      - {cells: [[1, 1], [11, 10]], state: head}
