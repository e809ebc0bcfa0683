package rest

func (d door) contextRoutes() {}
