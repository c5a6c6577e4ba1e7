name: Still lifes
description: Patterns that never change.

grid: 8x8
generations: 1

cases:
  - name: block
    seed: {pattern: block}
    expect: {stats: {kind: still life, population: 4}}
  - name: beehive
    seed: {pattern: beehive}
    expect: {stats: {kind: still life, population: 6}}
  - name: loaf
    seed: {pattern: loaf}
    expect: {stats: {kind: still life, population: 7}}
  - name: boat
    seed: {pattern: boat}
    expect: {stats: {kind: still life, population: 5}}
  - name: tub
    seed: {pattern: tub}
    expect: {stats: {kind: still life, population: 4}}
