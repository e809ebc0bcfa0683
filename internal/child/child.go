// Package child runs the lore binary as a process of its own, for benchmarks and fault tests.
package child

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/internal/home"
)

// Server is a running `lore serve`.
type Server struct {
	*client.Client
	Key     string
	Process *os.Process
	exited  chan struct{}
}

// Serve starts `binary serve` on a data folder and returns once it is ready. Its ports are free ones unless flags name
// others, and its output is added to the file dir+".log".
func Serve(ctx context.Context, binary, dir string, flags ...string) (*Server, error) {
	log, err := os.OpenFile(dir+".log", os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	const free = "127.0.0.1:0"
	cmd := exec.Command(binary, append([]string{"serve", "--dir", dir, "--listen", free, "--temporal-listen", free, "--ui-listen", free}, flags...)...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	s := &Server{Process: cmd.Process, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // Its log says how it ended.
		close(s.exited)
	}()
	for {
		if announced, err := home.Read(dir); err == nil && announced.PID == cmd.Process.Pid {
			if s.Key, err = home.AdminKey(dir); err == nil {
				s.Client, err = client.New(announced.URL, s.Key, nil)
			}
			return s, err
		}
		select {
		case <-s.exited:
			output, err := os.ReadFile(log.Name())
			return nil, errors.Join(fmt.Errorf("lore ended before it was ready:\n%s", output[max(0, len(output)-2000):]), err)
		case <-ctx.Done():
			s.Kill()
			return nil, ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// Stop sends SIGTERM, and waits for the process to end.
func (s *Server) Stop() { s.end(syscall.SIGTERM) }

// Kill sends SIGKILL, and waits for the process to end.
func (s *Server) Kill() { s.end(os.Kill) }

func (s *Server) end(signal os.Signal) {
	_ = s.Process.Signal(signal) // It may have ended already.
	<-s.exited
}
