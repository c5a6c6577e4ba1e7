// Package scenarios holds the scenario files that ship with lifecheck, so that
// `lifecheck init` can write them out wherever it is installed.
package scenarios

import "embed"

// Assignments holds the scenarios that grade programs, and their seed files.
//
//go:embed *.yaml *.txt variants
var Assignments embed.FS
