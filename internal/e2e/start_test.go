package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/internal/demo"
	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

func TestAFolderServesOneLoreAndOutlivesIt(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a folder?#")
	inDir := func(c *worker.Config) { c.Dir = dir }
	first := loretest.Start(t, inDir)
	space := spaceOn(t, first)
	space.say("I live in Ghent.", "")

	_, err := worker.Start(t.Context(), loretest.Config(dir))
	require.ErrorContains(t, err, "another lore is running on "+dir)
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		info, err := entry.Info()
		if err == nil && runtime.GOOS != "windows" {
			assert.Zero(t, info.Mode().Perm()&0o077, path)
		}
		return err
	}))

	require.NoError(t, first.Stop())
	space.lore = loretest.Start(t, inDir)
	assert.Equal(t, []string{"Ghent"}, space.values())
}

func TestABadStartNamesItsCause(t *testing.T) {
	for want, change := range map[string]func(*worker.Config){
		"--listen":                    func(c *worker.Config) { c.Listen = strings.TrimPrefix(shared.URL, "http://") },
		shared.Temporal:               func(c *worker.Config) { c.TemporalListen = shared.Temporal },
		"loopback":                    func(c *worker.Config) { c.TemporalListen = "0.0.0.0:0" },
		"--tls-key":                   func(c *worker.Config) { c.TLSCert = "cert.pem" },
		"admin key is too short":      func(c *worker.Config) { c.AdminKey = "secret" },
		"--postgres and --temporal":   func(c *worker.Config) { c.Listen = "" },
		"--llm-url and --llm-model: ": func(c *worker.Config) { c.LLM.Model = "m" },
	} {
		config := loretest.Config(t.TempDir())
		change(&config)
		_, err := worker.Start(t.Context(), config)
		assert.ErrorContains(t, err, want)
	}
}

func TestHTTPS(t *testing.T) {
	lender := httptest.NewTLSServer(nil) // For its certificate, which names 127.0.0.1.
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "both.pem")
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	require.NoError(t, os.WriteFile(file, both, 0o600))
	lore := loretest.Start(t, func(c *worker.Config) { c.TLSCert, c.TLSKey = file, file })
	require.True(t, strings.HasPrefix(lore.URL, "https://"))

	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AddCert(lender.Certificate())
	secure, err := client.New(lore.URL, lore.AdminKey, trust)
	require.NoError(t, err)
	who, err := client.Call[schemas.Identity](t.Context(), secure, "GET", "/v1/whoami", schemas.Caller{})
	require.NoError(t, err)
	assert.Equal(t, schemas.Admin, who.Role)
}

// TestTheREADMEShowsTheDemo keeps the README's transcript a real one.
func TestTheREADMEShowsTheDemo(t *testing.T) {
	var transcript strings.Builder
	_, err := demo.Play(t.Context(), shared.Starter(), &transcript)
	require.NoError(t, err)
	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	assert.Contains(t, string(readme), transcript.String())
}
