// Package home knows the data folder: where it is, and how a client finds the server that runs on it.
package home

import (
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

// AdminKey reads the admin key of dir.
func AdminKey(dir string) (string, error) {
	key, err := os.ReadFile(filepath.Join(dir, KeyFile))
	return strings.TrimSpace(string(key)), err
}

// WriteAdminKey sets the admin key of dir.
func WriteAdminKey(dir, key string) error { return writeLine(filepath.Join(dir, KeyFile), key) }

// writeLine makes a file of one line, for its owner alone. A reader, or a crash, finds the whole line or none.
func writeLine(path, line string) error {
	if err := os.WriteFile(path+".new", []byte(line+"\n"), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
