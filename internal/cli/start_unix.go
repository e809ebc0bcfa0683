//go:build unix

package cli

import "syscall"

// detached keeps a child out of the signals that end its parent's group.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
