package bert

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	name       = "all-MiniLM-L6-v2"
	repository = "sentence-transformers/" + name
	revision   = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"

	// patience is how long a download may go without receiving a byte.
	patience = time.Minute
)

// published is one file of the model, as its makers published it.
type published struct {
	name   string
	size   int64
	sha256 string
}

var (
	weightsFile    = published{"model.safetensors", 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"}
	vocabularyFile = published{"vocab.txt", 231508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"}
	publishedFiles = []published{vocabularyFile, weightsFile}
)

// url honours HF_ENDPOINT, with which Hugging Face's own clients choose a mirror.
func (p published) url() string {
	hub := strings.TrimSuffix(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	return hub + "/" + repository + "/resolve/" + revision + "/" + p.name
}

// copy passes r on to w, and fails unless it held exactly this file.
func (p published) copy(w io.Writer, r io.Reader) error {
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(w, hash), io.LimitReader(r, p.size+1)); err != nil {
		return err
	}
	if sum := hex.EncodeToString(hash.Sum(nil)); sum != p.sha256 {
		return fmt.Errorf("%s is damaged or of another model: its SHA-256 is %s, not %s", p.name, sum, p.sha256)
	}
	return nil
}

// read passes dir's copy of the file on to w, and fails if it is missing or damaged.
func (p published) read(w io.Writer, dir string) error {
	f, err := os.Open(filepath.Join(dir, p.name))
	if err != nil {
		return err
	}
	defer f.Close()
	return p.copy(w, f)
}

// download puts the file into dir. The caller holds dir's lock.
func (p published) download(ctx context.Context, dir string, progress io.Writer, patience time.Duration) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing arrived for %s", patience)) })
	defer stall.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.url(), nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New("the server answered " + response.Status)
	}
	bar := progressbar.NewOptions64(p.size, progressbar.OptionSetWriter(progress), progressbar.OptionShowBytes(true),
		progressbar.OptionSetDescription("Downloading "+name+"/"+p.name), progressbar.OptionThrottle(200*time.Millisecond))
	defer fmt.Fprintln(progress)
	received := observer(func(n int) {
		stall.Reset(patience)
		_ = bar.Add(n) // A broken progress display is no reason to stop.
	})
	return writeWhole(filepath.Join(dir, p.name), func(w io.Writer) error {
		return p.copy(io.MultiWriter(w, received), response.Body)
	})
}

// observer is a writer that is told the size of each write.
type observer func(n int)

func (o observer) Write(b []byte) (int, error) {
	o(len(b))
	return len(b), nil
}
