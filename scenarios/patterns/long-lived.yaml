name: Long-lived patterns
description: A handful of cells that take hundreds or thousands of generations to settle.

grid: infinite
output:
  stats: [{of: generation}, {of: population}, {of: width}, {of: height}]

cases:
  - name: r-pentomino
    generations: 1103
    seed: {pattern: r-pentomino}
    expect:
      stats: {population: 116, width: 501, height: 525}
      at:
        1102: {stats: {population: 118}}
  - name: acorn
    generations: 5206
    seed: {pattern: acorn}
    expect:
      stats: {population: 633, width: 2325, height: 2497}
  - name: diehard
    generations: 1000
    until: extinct
    seed: {pattern: diehard}
    expect:
      stats: {generation: 130, kind: extinct, population: 0}
      at:
        129: {stats: {population: 2}}
