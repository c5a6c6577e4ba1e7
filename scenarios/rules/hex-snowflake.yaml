name: A hexagonal snowflake
description: A cell freezes when exactly one of its six neighbours is frozen, and never thaws.

grid: 17
rule: B1/S0123456H
generations: 7
seed: {cells: [[9, 9]]}

expect:
  stats: {population: 127}
  at:
    1: {stats: {population: 7}}
    2: {stats: {population: 13}}
    3: {stats: {population: 31}}
    4: {stats: {population: 37}}
    5: {stats: {population: 55}}
    6: {stats: {population: 85}}
