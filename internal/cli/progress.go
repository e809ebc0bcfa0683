package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar that goes through stages. It draws only on a terminal.
type progress struct {
	out   io.Writer
	bar   *progressbar.ProgressBar
	stage string
	total int64
}

// show moves the bar. A total of -1 is not known yet.
func (p *progress) show(stage string, done, total int64) {
	if !isTerminal(p.out) {
		return
	}
	if stage != p.stage || total != p.total {
		p.clear()
		p.stage, p.total = stage, total
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(stage),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set64(done) // A bar that cannot be drawn must not stop the work.
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
