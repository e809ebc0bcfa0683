package memory

func (s *Service) storeAnnexes() []annex { return nil }
