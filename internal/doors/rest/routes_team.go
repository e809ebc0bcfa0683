package rest

func (d door) teamRoutes() {}
