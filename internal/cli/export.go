package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

func exportCommand() *cobra.Command {
	var path string
	cmd := clientCommand(&cobra.Command{
		Use:     "export",
		Short:   "Write a space, or one user, as JSON Lines that lore import reads back",
		Example: "  lore export --space acme --output acme.jsonl",
		Args:    cobra.NoArgs,
	}, func(c *call) error {
		export := func(out io.Writer) error {
			buffered := bufio.NewWriter(out)
			_, err := c.lore.Export(c.ctx, c.caller, harmlessWriter{buffered})
			return cmp.Or(err, buffered.Flush())
		}
		if path == "" || path == "-" {
			return export(c.cmd.OutOrStdout())
		}
		return writeWhole(path, export)
	})
	cmd.Flags().StringVarP(&path, "output", "o", "", "a `file` for its owner alone, replaced only by a whole export (default: standard output)")
	return cmd
}

// writeWhole replaces the file at path only if write succeeds.
func writeWhole(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file, so it cannot be replaced", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := cmp.Or(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
