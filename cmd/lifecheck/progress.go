package main

import (
	"github.com/schollz/progressbar/v3"
)

// progressBar shows on a terminal how much of a class is graded. Its errors are dropped,
// because a bar that cannot be drawn is no reason to stop grading.
type progressBar struct {
	out stream
	bar *progressbar.ProgressBar
}

func (p *progressBar) show(done, total int) {
	if !p.out.terminal || total == 1 {
		return
	}
	if done > 0 {
		_ = p.bar.Set(done)
		return
	}
	p.bar = progressbar.NewOptions(total,
		progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription("grading"), progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
}

// clear removes a bar that did not reach its end.
func (p *progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
