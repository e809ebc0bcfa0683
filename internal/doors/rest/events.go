package rest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/lore/lore/schemas"
)

const (
	eventsType = "text/event-stream"
	// longestSilence keeps proxies from closing a quiet stream.
	longestSilence = 15 * time.Second
)

func (d door) events(r route) {
	operation := d.describe(r)
	stale := d.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[schemas.Stale](), true, "")
	operation.Responses = map[string]*huma.Response{"200": {
		Description: "Server-sent events named " + schemas.StaleSignal + ", each with this as its data.", Content: map[string]*huma.MediaType{eventsType: {Schema: stale}},
	}}
	huma.Register(d.api, operation, func(ctx context.Context, req *schemas.Caller) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(stream huma.Context) {
			r, w := humago.Unwrap(stream)
			var last time.Time
			err := d.service.Follow(ctx, principal(ctx), *req, func(stale []schemas.Stale) error {
				if len(stale) == 0 && time.Since(last) < longestSilence {
					return nil
				}
				if _, err := d.service.Authenticate(ctx, Key(r)); err != nil { // A stream must not outlive its key.
					return err
				}
				last = time.Now()
				return writeEvents(w, stale)
			})
			if err != nil && last.IsZero() {
				WriteError(w, d.problem(ctx, err))
			}
		}}, nil
	})
}

func writeEvents(w http.ResponseWriter, stale []schemas.Stale) error {
	text := ":\n\n"
	for _, one := range stale {
		data, err := json.Marshal(one)
		if err != nil {
			return err
		}
		text += fmt.Sprintf("event: %s\ndata: %s\n\n", schemas.StaleSignal, data)
	}
	w.Header().Set("Content-Type", eventsType)
	w.Header().Set("Cache-Control", "no-store")
	stream := http.NewResponseController(w)
	_ = stream.SetWriteDeadline(time.Now().Add(writePatience)) // Only a test's recorder lacks deadlines.
	if _, err := fmt.Fprint(w, text); err != nil {
		return err
	}
	return stream.Flush()
}
