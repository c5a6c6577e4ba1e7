name: Life, function by function
description: Write five functions that together play Conway's Game of Life. No main program is needed.

grid: 10x14
generations: 4

program:
  languages: [python, java, cpp, javascript, go]
  calls:
    - {name: count, call: "countNeighbours(board, row0, column0)", gives: neighbours, weight: 3}
    - {name: cell, call: "nextCell(board, row0, column0)", gives: cell, after: 1, weight: 2}
    - {name: step, call: "nextGeneration(board)", gives: board, after: 1, weight: 3}
    - {name: run, call: "evolve(board, generations)", gives: board, after: generations}
    - {name: population, call: "population(board)", gives: population}

grading:
  feedback: lines      # marks, mistakes, or also the line of each mistake
  # A slip in the count spoils every function that uses it. Where lifecheck proves what the
  # slips are, each costs this share of full marks instead, once.
  deductions:
    neighbours: 0.15
    edges: 0.15
    rule: 0.2
    update: 0.25
    generations: 0.05

cases:
  - name: glider
    points: 1
    seed: {pattern: glider}
    # A glider always has five cells.
    expect: {stats: {population: 5}}
  - name: soup
    points: 1
    generations: 2
    seed: {random: {density: 0.4, key: 1}}
  # These two catch the slips that show only in a corner.
  - name: corners
    points: 1
    seed:
      board: |
        .*.......*..*.
        **......***.**
        ..........*...
        .............*
        ..............
        ..............
        ..............
        ..............
        *..........*..
        *.........*.**
  - name: more-corners
    points: 1
    grid: 6x7
    generations: 1
    seed:
      board: |
        *.....*
        ......*
        .......
        .......
        **...**
        .*...*.
  - name: crowded
    points: 3
    hidden: true
    grid: 17x12
    generations: 1
    seed: {random: {density: 0.6, key: 2}}
  - name: long-run
    points: 3
    hidden: true
    grid: 13x20
    generations: 6
    seed: [{random: {density: 0.35, key: 3}}, {shape: border}]
