extends: cases.yaml
program:
  calls:
    - {name: population, call: "population(board)", gives: population}
