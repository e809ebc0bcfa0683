package worker

import "net/http"

func (w *Worker) mountMCP(*http.ServeMux) {}
