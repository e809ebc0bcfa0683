package cli

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/internal/home"
)

var errNoServer = errors.New("no lore server is running")

// connection says which server to call, and with which key.
type connection struct{ url, key, dir, caCert string }

func (c *connection) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&c.url, "url", "", "the server (default: the one that runs on --dir)")
	flags.StringVar(&c.key, "key", "", "an agent's key or the admin's (default: the local server's admin key)")
	flags.StringVar(&c.dir, "dir", home.Default(), "the local server's data folder")
	flags.StringVar(&c.caCert, "ca-cert", "", "a PEM `file` of the certificates to trust for --url")
	_ = cmd.MarkFlagDirname("dir") // The flag exists.
}

// open returns a client. The local admin key goes to the local server and to no other.
func (c connection) open() (*client.Client, error) {
	local, err := home.Read(c.dir)
	switch {
	case c.url != "" && (err != nil || !sameServer(c.url, local.URL)):
		return c.openRemote()
	case c.dir == "" || errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w on %s: start one with lore serve, or give --url and --key", errNoServer, cmp.Or(c.dir, "this machine"))
	case err != nil:
		return nil, err
	}
	return c.openLocal(local)
}

func (c connection) openLocal(local home.Server) (lore *client.Client, err error) {
	key := cmp.Or(c.key, os.Getenv("LORE_ADMIN_KEY"))
	if key == "" {
		if key, err = home.AdminKey(c.dir); err != nil {
			return nil, fmt.Errorf("give --key, since the admin key cannot be read: %w", err)
		}
	}
	trust, err := trustOnly(local.Cert)
	if err != nil {
		return nil, err
	}
	if trust != nil {
		trust.ServerName = certifiedName(local.Cert)
	}
	if lore, err = client.New(local.URL, key, trust); err != nil {
		return nil, err
	}
	lore.Vouch = func() error {
		if now, _ := home.Read(c.dir); now.URL != local.URL {
			return fmt.Errorf("the server on %s has left that address", c.dir)
		}
		return nil
	}
	return lore, nil
}

func (c connection) openRemote() (*client.Client, error) {
	trust, err := trustOnly(c.caCert)
	if err != nil {
		return nil, err
	}
	lore, err := client.New(c.url, c.key, trust)
	if err == nil && c.key == "" {
		return nil, fmt.Errorf("%s is not the server that runs on %s, so it needs --key or LORE_KEY", c.url, c.dir)
	}
	return lore, err
}

func sameServer(given, local string) bool {
	return strings.Replace(strings.TrimRight(given, "/"), "://localhost:", "://127.0.0.1:", 1) == local || given == local
}

// trustOnly trusts the certificates in a PEM file. With no file it returns nil, which trusts the system's.
func trustOnly(path string) (*tls.Config, error) {
	if path == "" {
		return nil, nil
	}
	certificates, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(certificates) {
		return nil, fmt.Errorf("%s holds no PEM certificate", path)
	}
	return &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}, nil
}

// certifiedName is a name that the local server's certificate is for, as the loopback address seldom is.
func certifiedName(path string) string {
	rest, _ := os.ReadFile(path) // trustOnly has read it. With no name, the address is checked.
	for block, rest := pem.Decode(rest); block != nil; block, rest = pem.Decode(rest) {
		leaf, err := x509.ParseCertificate(block.Bytes)
		switch {
		case err != nil:
			continue
		case len(leaf.DNSNames) > 0:
			return strings.Replace(leaf.DNSNames[0], "*", "lore", 1)
		case len(leaf.IPAddresses) > 0:
			return leaf.IPAddresses[0].String()
		}
	}
	return ""
}
