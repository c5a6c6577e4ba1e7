name: Life's rule in three dimensions
description: With 26 neighbours, birth on 3 and survival on 2 or 3 turn a flat glider into a growing cloud.

grid: {rows: 15, columns: 15, layers: 15}
rule: {born: [3], survives: [2, 3]}
generations: 6
seed: {pattern: glider}

expect:
  stats: {population: 112}
