// Package model declares what lore asks of embedding models.
package model

import "context"

// Embedder turns text into vectors. It is safe for concurrent use.
type Embedder interface {
	// Name identifies the model. Vectors compare only with others of the same name.
	Name() string
	// Embed returns one unit vector per text, in order. It cuts a text that is too long for the model.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}
