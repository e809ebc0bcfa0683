package schemas

import "cmp"

// ImportFactsRequest states those facts of a file that are news since its last version. A file may take several requests.
type ImportFactsRequest struct {
	Caller
	Source  string         `json:"source" doc:"Names the file, the same from one import to the next."`
	Version string         `json:"version" doc:"Differs whenever the file's content does."`
	Facts   []ImportedFact `json:"facts"`
	Scope   Scope          `json:"scope,omitzero" required:"false"`
	At      Time           `json:"at,omitzero" required:"false" doc:"Dates the facts that have no date. A change of it alone states nothing again."`
	Revive  bool           `json:"revive,omitempty" doc:"Also state the facts that have been forgotten."`
	Prune   bool           `json:"prune,omitempty" doc:"The whole file has now been sent: retire the facts that only its earlier versions had."`
}

// ImportedFact is a fact of a file.
type ImportedFact struct {
	NewFact
	ID     string `json:"id" doc:"Stands for what it says. Once it is forgotten, no import of that id into the memory states it again."`
	Repeat int    `json:"repeat,omitempty" doc:"Tells apart the equal facts of one file."`
}

// Validate implements Request.
func (r ImportFactsRequest) Validate() error {
	return cmp.Or(
		CheckID("source", r.Source),
		CheckID("version", r.Version),
		CheckGiven("facts", r.Facts),
		CheckList("facts", r.Facts, MaxFacts, func(field string, f ImportedFact) error {
			return cmp.Or(CheckID(field+".id", f.ID), CheckFact(field, f.NewFact))
		}),
		r.Scope.Validate(),
	)
}

// ImportReply counts the records or facts of a request.
type ImportReply struct {
	Stored     int `json:"stored"`
	Duplicates int `json:"duplicates"`
	Forgotten  int `json:"forgotten" doc:"Those left out because they have been forgotten here."`
	Retired    int `json:"retired,omitempty" doc:"The facts that prune ended."`
}
