package rest

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/lore/lore/schemas"
)

const linesType = "application/jsonl"

func (d door) export(r route) {
	operation := d.describe(r)
	record := d.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[schemas.Record](), true, "")
	operation.Responses = map[string]*huma.Response{"200": {Description: "One record a line.", Content: map[string]*huma.MediaType{linesType: {Schema: record}}}}
	huma.Register(d.api, operation, func(ctx context.Context, req *schemas.Caller) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(stream huma.Context) {
			_, w := humago.Unwrap(stream)
			lines, begun := json.NewEncoder(w), false
			lines.SetEscapeHTML(false)
			w.Header().Set("Content-Type", linesType)
			err := d.service.Export(ctx, principal(ctx), *req, func(record schemas.Record) error {
				begun = true
				_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writePatience)) // Only a test's recorder lacks deadlines.
				return lines.Encode(record)
			})
			if err == nil {
				return
			}
			if p := d.problem(ctx, err); !begun {
				WriteError(w, p)
				return
			}
			panic(http.ErrAbortHandler) // The status has gone, so only a broken stream can say that the export is incomplete.
		}}, nil
	})
}
