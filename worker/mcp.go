package worker

import (
	"net/http"

	"github.com/lore/lore/internal/doors/mcp"
)

func (w *Worker) mountMCP(mux *http.ServeMux) { mux.Handle("/mcp", mcp.Handler(w.service)) }
