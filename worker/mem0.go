package worker

import "net/http"

func (w *Worker) mountMem0(*http.ServeMux) {}
