package home

import (
	"os"
	"runtime"
	"syscall"
)

// alive reports whether a process that this user may signal has the id.
func alive(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return runtime.GOOS == "windows" || process.Signal(syscall.Signal(0)) == nil
}
