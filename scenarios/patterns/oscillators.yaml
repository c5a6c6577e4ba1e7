name: Oscillators
description: Patterns that come back to themselves, shown through one period.

grid: 7x8
output:
  show: all
  title: "Generation {{.Generation}}"

cases:
  - name: blinker
    generations: 2
    seed: {pattern: blinker}
    expect: {stats: {kind: oscillator, period: 2, population: 3}}
  - name: toad
    generations: 2
    seed: {pattern: toad}
    expect: {stats: {kind: oscillator, period: 2, population: 6}}
  - name: beacon
    generations: 2
    seed: {pattern: beacon}
    expect: {stats: {kind: oscillator, period: 2, population: 6}}
  - name: pulsar
    grid: 17x17
    generations: 3
    seed: {pattern: pulsar}
    expect: {stats: {kind: oscillator, period: 3, population: 48}}
  - name: pentadecathlon
    grid: 11x18
    generations: 15
    seed: {pattern: pentadecathlon}
    expect: {stats: {kind: oscillator, period: 15, population: 12}}
