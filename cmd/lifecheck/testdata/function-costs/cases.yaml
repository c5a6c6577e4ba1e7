grid: 20
generations: 5
cases:
  - {name: a, seed: {random: {cells: 100, key: 1}}}
  - {name: b, seed: {random: {cells: 200, key: 2}}}
  - {name: c, hidden: true, seed: {random: {cells: 150, key: 3}}}
  - {name: d, hidden: true, seed: {random: {cells: 120, key: 4}}}
