package schemas

import "cmp"

// What can be forgotten.
const (
	ForgetFacts   = "facts"
	ForgetSession = "session"
	ForgetUser    = "user"
	ForgetSpace   = "space"
)

// ForgetRequest erases memories for good.
type ForgetRequest struct {
	Caller
	What    string   `json:"what" enum:"facts,session,user,space" doc:"The argument of the same name is required."`
	Facts   []string `json:"facts,omitempty"`
	Session string   `json:"session,omitempty"`
	DryRun  bool     `json:"dry_run,omitempty" doc:"Only count what would go."`
}

// Validate implements Request. An argument that points at less than What would erase is refused, never ignored.
func (r ForgetRequest) Validate() error {
	if err := CheckChoice("what", r.What, ForgetFacts, ForgetSession, ForgetUser, ForgetSpace); err != nil {
		return err
	}
	stray := func(field string, given bool) error {
		if given && r.What != field {
			return Errorf(Invalid, "%s was given, but what is %q: leave one out or change the other", field, r.What)
		}
		return nil
	}
	var missing error
	switch r.What {
	case ForgetFacts:
		missing = cmp.Or(CheckGiven("facts", r.Facts), CheckList("facts", r.Facts, MaxFacts, CheckID))
	case ForgetSession:
		missing = CheckID("session", r.Session)
	case ForgetUser:
		missing = CheckID("user", r.User)
	case ForgetSpace:
		missing = cmp.Or(CheckID("space", r.Space), stray("user", r.User != ""))
	}
	return cmp.Or(missing, stray("facts", len(r.Facts) > 0), stray("session", r.Session != ""))
}

// ForgetReply counts what went.
type ForgetReply struct {
	Turns int `json:"turns" doc:"Turns erased, or with the words of a fact blanked."`
	Facts int `json:"facts"`
}

// Retention is how long a space keeps what it is told.
type Retention struct {
	Days int `json:"days" doc:"0 means that everything is kept."`
}

// RetentionRequest sets a space's retention.
type RetentionRequest struct {
	Caller
	// Days is a pointer so that a request without it is refused, and does not turn retention off.
	Days *int `json:"days" nullable:"false" minimum:"0" maximum:"36500" doc:"Each night, turns and facts recorded longer ago are forgotten. Rules stay. 0 keeps everything."`
}

// Validate implements Request.
func (r RetentionRequest) Validate() error {
	if r.Days == nil {
		return Errorf(Invalid, "days is missing: give 0 to keep everything")
	}
	return CheckRange("days", *r.Days, 0, 36500)
}

// EraseWorkflow carries out one forget in every store. Its input is the id of the order in the ledger.
const EraseWorkflow = "Erase"

// The activities of EraseWorkflow.
const (
	EraseLedgerActivity  = "EraseLedger"
	EraseIndexesActivity = "EraseIndexes"
	EraseRunsActivity    = "EraseRuns"
	ScrubFilesActivity   = "ScrubFiles"
)
