// Package home knows the data folder: where it is, and how a client finds the server that runs on it.
package home

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// The files in a data folder that clients read.
const (
	// KeyFile holds the admin key.
	KeyFile = "admin.key"
	// ServerFile holds a Server for as long as one runs.
	ServerFile = "server.json"
)

// Where a server listens unless it is told otherwise.
const (
	APIAddress      = "127.0.0.1:7077"
	TemporalAddress = "127.0.0.1:7233"
	UIAddress       = "127.0.0.1:8233"
)

// Default is the user's data folder, or "" for a user who has no home.
func Default() string {
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "lore")
	}
	if local := os.Getenv("LOCALAPPDATA"); runtime.GOOS == "windows" && local != "" {
		return filepath.Join(local, "lore")
	}
	user, err := os.UserHomeDir()
	switch {
	case err != nil:
		return ""
	case runtime.GOOS == "darwin":
		return filepath.Join(user, "Library", "Application Support", "lore")
	}
	return filepath.Join(user, ".local", "share", "lore")
}

// Server says how to reach the server that runs on a data folder.
type Server struct {
	URL string `json:"url"`
	PID int    `json:"pid"`
	// Cert is the absolute path of its TLS certificate, if it serves HTTPS.
	Cert string `json:"cert,omitempty"`
}

// Write announces a server that is ready. A reader sees the whole announcement or none.
func Write(dir string, server Server) error {
	data, err := json.Marshal(server)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, ServerFile)
	if err := os.WriteFile(path+".new", append(data, '\n'), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// Remove withdraws the announcement, when the server stops.
func Remove(dir string) error { return os.RemoveAll(filepath.Join(dir, ServerFile)) }

// Read returns the server that runs on dir. The error wraps fs.ErrNotExist if none does, which includes one that was
// killed: another program may have its port by now, and must not be sent its key.
func Read(dir string) (Server, error) {
	path := filepath.Join(dir, ServerFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return Server{}, err
	}
	var server Server
	if err := json.Unmarshal(data, &server); err != nil {
		return Server{}, fmt.Errorf("%s: %w", path, err)
	}
	if server.PID <= 0 || !alive(server.PID) {
		return Server{}, fmt.Errorf("the server in %s has stopped: %w", path, os.ErrNotExist)
	}
	return server, nil
}

// AdminKey reads the admin key of dir.
func AdminKey(dir string) (string, error) {
	key, err := os.ReadFile(filepath.Join(dir, KeyFile))
	return strings.TrimSpace(string(key)), err
}
