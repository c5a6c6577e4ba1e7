extends: cases.yaml
program:
  calls:
    - {name: count, call: "countNeighbours(board, row0, column0)", gives: neighbours}
    - {name: cell, call: "nextCell(board, row0, column0)", gives: cell, after: 1}
    - {name: step, call: "nextGeneration(board)", gives: board, after: 1}
    - {name: run, call: "evolve(board, generations)", gives: board, after: generations}
    - {name: population, call: "population(board)", gives: population}
