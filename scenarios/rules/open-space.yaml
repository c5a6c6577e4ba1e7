name: Life's rule in open space
description: A flat glider grows in three dimensions with no edges to meet.

grid: infinite-3d
rule: {born: [3], survives: [2, 3]}
generations: 6
seed:
  board: |
    .*.
    ..*
    ***

# This is the example for day 17 of Advent of Code 2020, whose answer is 112.
# A separate program, which keeps a set of cells, gave all four figures.
expect:
  stats: {population: 112}
  at:
    1: {stats: {population: 11}}
    2: {stats: {population: 21}}
    3: {stats: {population: 38}}
