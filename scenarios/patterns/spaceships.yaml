name: Spaceships
description: Patterns that come back to themselves in another place. The shift is in rows and columns.

grid: infinite
generations: 4
output:
  show: all
  title: "Generation {{.Generation}}"
  window: {top: -1, left: -2, rows: 12, columns: 14}

cases:
  - name: glider
    seed: {pattern: glider}
    expect: {stats: {kind: spaceship, period: 4, shift: [-1, -1], population: 5}}
  - name: lightweight
    seed: {pattern: lwss}
    expect: {stats: {kind: spaceship, period: 4, shift: [0, -2], population: 9}}
  - name: middleweight
    seed: {pattern: mwss}
    expect: {stats: {kind: spaceship, period: 4, shift: [0, -2], population: 11}}
  - name: heavyweight
    seed: {pattern: hwss}
    expect: {stats: {kind: spaceship, period: 4, shift: [0, -2], population: 13}}
  - name: loafer
    generations: 7
    output: {show: [0, 7]}
    seed: {rle: "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"}
    expect: {stats: {kind: spaceship, period: 7, shift: [0, -1], population: 20}}
