name: Brian's Brain
description: A cell fires when two neighbours fire, then rests for a generation. The population counts those that fire.

grid: 20
edges: wrap
rule: Brian's Brain
generations: 8
seed: {cells: [[10, 10], [10, 11], [11, 10], [11, 11]]}

output:
  show: [0, 1, 4, 8]
  title: "Generation {{.Generation}}"
  alive: "*"
  dying: ["o"]

expect:
  stats: {population: 36}
  at:
    1: {stats: {population: 8}}
    2: {stats: {population: 12}}
    3: {stats: {population: 16}}
    4: {stats: {population: 20}}
    5: {stats: {population: 24}}
    6: {stats: {population: 28}}
    7: {stats: {population: 32}}
