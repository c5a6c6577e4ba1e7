name: HighLife's replicator
description: With birth on 6 added to Life, twelve cells copy themselves every twelve generations.

grid: infinite
rule: highlife
generations: 84
seed: {pattern: replicator}

output:
  show: [0, 12, 24, 36]
  title: "Generation {{.Generation}}"
  window: {top: -7, left: -7, rows: 21, columns: 21}

expect:
  stats: {population: 96}
  at:
    0: {stats: {population: 12}}
    12: {stats: {population: 24}}
    24: {stats: {population: 24}}
    36: {stats: {population: 48}}
    48: {stats: {population: 24}}
