name: Life with prompts
description: Ask for the size of the grid, the number of generations and the starting cells, and print every generation.

extends: ../life-20x20.yaml
grid: 20x30
generations: 4

output:
  show: all
  dead: "."
  ruler: false
  title: "Generation {{.Generation}}"
  stats:
    - {of: population, label: "Live cells: ", each: true}

# The answers to the prompts, a line each.
program:
  input: none
  stdin: |
    {{.Rows}}
    {{.Columns}}
    {{.Generations}}
    {{len .Cells}}
    {{range .Cells}}{{.Row}} {{.Column}}
    {{end}}
