package worker

import "net/http"

func (w *Worker) mountConsole(*http.ServeMux) {}
