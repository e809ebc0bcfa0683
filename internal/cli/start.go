package cli

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/lore/lore/internal/home"
)

const (
	// startLock makes clients that start together start one server.
	startLock = "start.lock"
	serverLog = "server.log"
	pollPause = 50 * time.Millisecond
)

// startServer starts lore serve on dir, to outlive this process, and returns once it is ready.
func startServer(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, startLock))
	if _, err := lock.TryLockContext(ctx, pollPause); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := home.Read(dir); err == nil {
		return nil
	}
	log := filepath.Join(dir, serverLog)
	exited, err := spawn(serveArgs(dir), log)
	if err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-exited:
			return fmt.Errorf("lore serve stopped: %s (see %s)", lastLine(log), log)
		case <-time.After(pollPause):
			if _, err := home.Read(dir); err == nil {
				return nil
			}
		}
	}
}

// serveArgs moves each listener whose usual address is taken to a free port: nobody is there to read a complaint.
func serveArgs(dir string) []string {
	args := []string{"serve", "--dir", dir}
	for flag, address := range map[string]string{"listen": home.APIAddress, "temporal-listen": home.TemporalAddress, "ui-listen": home.UIAddress} {
		if os.Getenv(variableOf(flag)) != "" {
			continue
		}
		if listener, err := net.Listen("tcp", address); err != nil {
			args = append(args, "--"+flag, "127.0.0.1:0")
		} else {
			_ = listener.Close()
		}
	}
	return args
}

// spawn runs this program again in the background. The channel closes if it ends.
func spawn(args []string, logPath string) (<-chan struct{}, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	log, err := os.OpenFile(logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	child := exec.Command(program, args...)
	child.Stdout, child.Stderr, child.SysProcAttr = log, log, detached()
	if err := child.Start(); err != nil {
		return nil, err
	}
	exited := make(chan struct{})
	go func() {
		_ = child.Wait() // The log says why.
		close(exited)
	}()
	return exited, nil
}

func lastLine(path string) string {
	log, _ := os.ReadFile(path) // The caller names the file too.
	text := strings.TrimSpace(string(log))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
