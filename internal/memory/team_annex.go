package memory

func (s *Service) teamAnnexes() []annex { return nil }
