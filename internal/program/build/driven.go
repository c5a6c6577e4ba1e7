package build

import "github.com/lifecheck/lifecheck/internal/program/source"

// TakeCalledUnits readies a Driver's program: it empties each main of the student's, and keeps only the units
// that the calls need. It returns those that were taken for a name that they declare.
func (b *Builder) TakeCalledUnits(prog *source.Program, declares func(*source.Unit) []string) (roots []*source.Unit) {
	doubts := map[*source.Unit]source.Obstacles{}
	for _, u := range prog.Units {
		doubts[u] = u.DoubtMain()
		u.EmptyMain()
	}
	roots = b.Project.Narrow(prog, declares)
	for _, u := range prog.Units {
		b.Obstacles = append(b.Obstacles, doubts[u]...)
	}
	return roots
}
