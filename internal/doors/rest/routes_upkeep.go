package rest

func (d door) upkeepRoutes() {}
