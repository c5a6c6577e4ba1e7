name: The Gosper glider gun
description: Five more cells every thirty generations, for a thousand million generations.

grid: infinite
generations: 1000000000
seed: {pattern: gosper-gun}

output:
  window: {top: 0, left: 0, rows: 24, columns: 42}
  stats: [{of: population}]

expect:
  stats: {population: 166666713}
  at:
    60: {stats: {population: 46}}
    1000: {stats: {population: 213}}
    1000000: {stats: {population: 166713}}
