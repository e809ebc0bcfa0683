package schemas

import "cmp"

// Reading is what the reads that leave a receipt have in common.
type Reading struct {
	Caller
	Session    string            `json:"session,omitempty" doc:"The reader's own run, so that parallel runs of one agent are each corrected."`
	Conditions map[string]string `json:"conditions,omitempty" doc:"Matched against each memory's scope.when."`
}

// Validate implements Request.
func (r Reading) Validate() error {
	return cmp.Or(CheckOptionalID("session", r.Session), CheckConditions("conditions", r.Conditions))
}

// RecallRequest searches facts, rules and turns.
type RecallRequest struct {
	Reading
	Query   string `json:"query"`
	Limit   int    `json:"limit,omitempty" minimum:"1" maximum:"1000" doc:"10 by default."`
	Kinds   []Kind `json:"kinds,omitempty" enum:"fact,rule,turn" doc:"All three by default."`
	Now     Time   `json:"now,omitzero" required:"false" doc:"Anchors words such as \"last week\" in the query."`
	AsOf    Time   `json:"as_of,omitzero" required:"false" doc:"Facts valid then, and turns said by then. The present by default."`
	KnownAt Time   `json:"known_at,omitzero" required:"false" doc:"Ignore what was recorded after this."`
}

// Validate implements Request.
func (r RecallRequest) Validate() error {
	return cmp.Or(
		r.Reading.Validate(),
		CheckText("query", r.Query, MaxQueryBytes),
		CheckRange("limit", cmp.Or(r.Limit, DefaultHits), 1, MaxLimit),
		CheckList("kinds", r.Kinds, MaxNames, func(field string, kind Kind) error {
			return CheckChoice(field, kind, FactKind, RuleKind, TurnKind)
		}),
	)
}

// RecallReply holds the hits, best first.
type RecallReply struct {
	Receipt string `json:"receipt"`
	Hits    []Hit  `json:"hits" doc:"They end early once their text has reached 16 MiB."`
	Outage
}

// Hit is one recalled memory. Its kind says which of the two details it has.
type Hit struct {
	Memory
	Score float64 `json:"score" doc:"0 to 1, comparable between queries. Below 0.3 is probably irrelevant."`
	At    Time    `json:"at"`
	Why   string  `json:"why"`
	*TurnDetail
	*FactDetail
}

// TurnDetail is what only a recalled turn has.
type TurnDetail struct {
	Session  string `json:"session"`
	Role     string `json:"role"`
	Name     string `json:"name"`
	Outdated bool   `json:"outdated" doc:"Something that it states has been replaced."`
}
