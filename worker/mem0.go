package worker

import (
	"net/http"

	"github.com/lore/lore/internal/doors/mem0"
)

func (w *Worker) mountMem0(mux *http.ServeMux) { mem0.Mount(mux, w.service) }
