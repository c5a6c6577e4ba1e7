name: Life as a class
description: Write a class that holds a board and plays Conway's Game of Life on it. No main program is needed.

grid: 10x14
edges: wrap
generations: 4

program:
  languages: [python, java, cpp, javascript]
  calls:
    - {name: keep, call: "Life(board).getBoard()", gives: board, after: 0}
    - {name: count, call: "Life(board).countNeighbours(row0, column0)", gives: neighbours, weight: 3}
    - {name: step, call: "g = Life(board); g.step(); g.getBoard()", gives: board, after: 1, weight: 3}
    - name: run
      call: "g = Life(board); g.run(generations); g.getBoard()"
      gives: board
      after: generations
      weight: 2
    - {name: population, call: "Life(board).population()", gives: population}

grading:
  feedback: lines      # marks, mistakes, or also the line of each mistake
  # A slip in the count spoils every method that uses it. Where lifecheck proves what the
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
        ...........**.
        .***......***.
        ...*......**.*
        ***...........
        ..............
        ..............
        ..............
        *...........*.
        *****......**.
        .**......***..
  - name: more-corners
    points: 1
    seed: {cells: [[1, 1], [1, 2], [1, 3], [2, 1]]}
  - name: crowded
    points: 3
    hidden: true
    grid: 17x12
    generations: 1
    seed: {random: {density: 0.7, key: 2}}
  - name: long-run
    points: 3
    hidden: true
    grid: 13x20
    generations: 6
    seed: {random: {density: 0.35, key: 3}}
