extends: cases.yaml
program:
  calls:
    - {name: count, call: "countNeighbours(board, row0, column0)", gives: neighbours}
