grid: 6
generations: 2
output: {stats: [population]}
program:
  input: {file: in.txt, format: counted-pairs}
  args: ["{{.Input}}", "{{.Rows}}", "{{.Columns}}", "{{.Generations}}", "{{.Rule}}", "{{.Edges}}"]
  overrides: {MARK-student: {run: MARK-run}}
grading: {deductions: {rule: 10%}}
# MARK-comment
seed: &MARK-anchor {random: {cells: 14, key: MARK-inherited}}
