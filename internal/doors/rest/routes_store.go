package rest

func (d door) storeRoutes() {}
