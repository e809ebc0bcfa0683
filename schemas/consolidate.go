package schemas

// ConsolidateSpaceWorkflow is the child that ConsolidateWorkflow starts for each space.
const ConsolidateSpaceWorkflow = "ConsolidateSpace"

// The activities of ConsolidateWorkflow.
const (
	CheckIndexesActivity   = "CheckIndexes"
	DueSpacesActivity      = "DueSpaces"
	ExpireReceiptsActivity = "ExpireReceipts"
)

// The activities of ConsolidateSpaceWorkflow. Each takes a Chore and gives a ChoreReport.
const (
	CatchUpActivity   = "CatchUp"
	RetentionActivity = "ApplyRetention"
	RepairActivity    = "RepairIndexes"
	LearnActivity     = "Learn"
	MergeActivity     = "Merge"
)

// Chores is the order in which a space takes them.
var Chores = []string{CatchUpActivity, RetentionActivity, RepairActivity, LearnActivity, MergeActivity}

// ConsolidateInput is the input of ConsolidateWorkflow. Callers give a space, or nothing for all that are due.
type ConsolidateInput struct {
	Space string `json:"space,omitempty"`
	// Carried is what a run hands to its next.
	Carried *Night `json:"carried,omitempty"`
}

// Night is how far a consolidation of all spaces has come.
type Night struct {
	SpacesQuery
	Report ConsolidateReport `json:"report"`
}

// SpacesQuery asks for a page of the spaces that are due.
type SpacesQuery struct {
	After string `json:"after,omitempty"`
	// Drifted means that an index holds more or less than it should, so each space must be compared with it.
	Drifted bool `json:"drifted,omitempty"`
}

// SpacesPage is a page of the spaces that are due. Next is empty after the last.
type SpacesPage struct {
	Due  []Chore `json:"due"`
	Next string  `json:"next,omitempty"`
}

// Chore is a page of one space's nightly work.
type Chore struct {
	Space string `json:"space"`
	// Thorough compares every memory with the indexes, and not only those with something new.
	Thorough bool `json:"thorough,omitempty"`
	// After is the number of the last memory that is done.
	After int64 `json:"after,omitempty"`
}

// ChoreReport is what one page did.
type ChoreReport struct {
	Counts Counts `json:"counts,omitempty"`
	// Next is the page to follow, if there is one.
	Next *Chore `json:"next,omitempty"`
}

// SpaceNight is the input of ConsolidateSpaceWorkflow: how far it has come.
type SpaceNight struct {
	Chore
	// Step counts the Chores that are done.
	Step   int               `json:"step,omitempty"`
	Report ConsolidateReport `json:"report,omitzero"`
}

// Counts says how much was done, under the names below. What would be 0 is left out.
type Counts map[string]int

// What a consolidation counts.
const (
	CountMemories        = "memories_visited"
	CountSessionsWoken   = "sessions_caught_up"
	CountMerged          = "facts_merged"
	CountAliases         = "aliases_joined"
	CountReplaced        = "conflicts_resolved"
	CountExpiredTurns    = "turns_expired"
	CountExpiredFacts    = "statements_expired"
	CountExpiredEntries  = "team_entries_expired"
	CountExpiredReceipts = "receipts_expired"
	CountTrimmed         = "actions_trimmed"
	CountOutcomes        = "outcomes_counted"
	CountStrategies      = "strategies_known"
	CountStrays          = "index_entries_removed"
	CountMissing         = "index_entries_queued"
)

// Add adds to one count.
func (c Counts) Add(name string, n int) {
	if n != 0 {
		c[name] += n
	}
}

// ConsolidateReport is the result of a consolidation.
type ConsolidateReport struct {
	Spaces   int            `json:"spaces" doc:"How many were visited."`
	Failed   int            `json:"failed" doc:"How many steps were given up. The next consolidation tries them again."`
	Failures []ChoreFailure `json:"failures,omitempty" doc:"The first 20 of them."`
	Counts   Counts         `json:"counts"`
}

// ChoreFailure is a step that was given up.
type ChoreFailure struct {
	Space string `json:"space,omitempty"`
	Step  string `json:"step"`
	Cause string `json:"cause"`
}

// Add takes in the report of a part of the work.
func (r *ConsolidateReport) Add(part ConsolidateReport) {
	const listed = 20
	r.Spaces, r.Failed, r.Failures = r.Spaces+part.Spaces, r.Failed+part.Failed, append(r.Failures, part.Failures...)
	r.Failures = r.Failures[:min(listed, len(r.Failures))]
	if r.Counts == nil {
		r.Counts = Counts{}
	}
	//workflowcheck:ignore (sums do not depend on the order)
	for name, n := range part.Counts {
		r.Counts.Add(name, n)
	}
}
