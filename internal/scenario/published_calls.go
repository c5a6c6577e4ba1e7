package scenario

import "github.com/lifecheck/lifecheck/internal/program/call"

// PublishedCalls joins the calls of the visible cases. The handout's starter files are made from them.
func PublishedCalls(cases []*Case) (plan call.Plan) {
	for _, c := range cases {
		if c.Hidden || !c.HasCalls() {
			continue
		}
		if plan.Calls == nil {
			plan.Cells = c.Program.Plan.Cells
		}
		plan.Calls = append(plan.Calls, c.Program.Plan.Calls...)
	}
	return plan
}
