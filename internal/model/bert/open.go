package bert

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/lore/lore/internal/model/bert/kernel"
	"github.com/lore/lore/internal/model/bert/wordpiece"
)

// Open loads the model. With dir empty it uses DefaultDir, and downloads what is missing or damaged there.
// Any other dir must hold the published files, and is only read.
//
// The first call derives the encoder's weights, which takes seconds, and keeps them in DefaultDir.
// Several processes may call it at once. Slow steps are reported to progress, which may be nil.
func Open(ctx context.Context, dir string, progress io.Writer) (*Model, error) {
	if progress == nil {
		progress = io.Discard
	}
	if dir != "" {
		for _, file := range publishedFiles {
			if err := file.read(io.Discard, dir); err != nil {
				return nil, fmt.Errorf("model folder %s: %w; save %s there", dir, err, file.url())
			}
		}
	}
	cache, cacheErr := DefaultDir()
	source, w := cmp.Or(dir, cache), newWeights()
	if cacheErr == nil {
		if m, err := openDerived(w, source, cache); err == nil {
			return m, nil
		}
		var lock io.Closer
		if lock, cacheErr = lockCache(ctx, cache, progress); cacheErr == nil {
			defer lock.Close()
			// Whoever held the lock may have done the work.
			if m, err := openDerived(w, source, cache); err == nil {
				return m, nil
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if dir == "" {
		if cacheErr != nil {
			return nil, fmt.Errorf("no place for the model: %w; %s", cacheErr, byHand())
		}
		if err := fetch(ctx, cache, progress); err != nil {
			return nil, err
		}
	}
	fmt.Fprintf(progress, "Preparing %s for its first use\n", name)
	m, err := derive(ctx, w, source)
	if err != nil {
		return nil, fmt.Errorf("prepare the model in %s: %w", source, err)
	}
	if cacheErr == nil {
		cacheErr = writeWhole(filepath.Join(cache, derivedFile), w.save)
	}
	if cacheErr != nil {
		fmt.Fprintf(progress, "The prepared model could not be kept, so the next start prepares it again: %v\n", cacheErr)
	}
	return m, nil
}

// fetch downloads the published files that dir lacks.
func fetch(ctx context.Context, dir string, progress io.Writer) error {
	for _, file := range publishedFiles {
		if file.read(io.Discard, dir) == nil {
			continue
		}
		if err := file.download(ctx, dir, progress, patience); err != nil {
			return fmt.Errorf("download %s: %w; try again, or %s", file.name, err, byHand())
		}
	}
	return nil
}

func byHand() string {
	return fmt.Sprintf("save %s and %s in a folder and pass it as --model-dir", weightsFile.url(), vocabularyFile.url())
}

// openDerived fills w from the cache's derived file.
func openDerived(w *weights, source, cache string) (*Model, error) {
	vocabulary, err := readVocabulary(source)
	if err != nil {
		return nil, err
	}
	if err := w.load(filepath.Join(cache, derivedFile)); err != nil {
		return nil, err
	}
	return newModel(vocabulary, w, kernel.Supported()[0]), nil
}

// derive fills w from the published files.
func derive(ctx context.Context, w *weights, source string) (*Model, error) {
	// The work leaves several times the model's size as garbage, which a quiet server would hold for minutes.
	defer debug.FreeOSMemory()
	vocabulary, err := readVocabulary(source)
	if err != nil {
		return nil, err
	}
	if err := w.convert(filepath.Join(source, weightsFile.name)); err != nil {
		return nil, err
	}
	kernels := kernel.Supported()[0]
	m := newModel(vocabulary, w, kernels)
	return m, m.distil(ctx, kernels)
}

func readVocabulary(dir string) (*wordpiece.Vocabulary, error) {
	var lines strings.Builder
	if err := vocabularyFile.read(&lines, dir); err != nil {
		return nil, err
	}
	return wordpiece.Parse(lines.String())
}
