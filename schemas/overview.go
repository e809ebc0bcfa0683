package schemas

// TeamOverview is where a team stands. Reading it changes nothing, and counts as showing nothing to anyone.
type TeamOverview struct {
	Board   Board        `json:"board"`
	Members []Member     `json:"members" doc:"Those that have published a summary or read lately, by id."`
	Tasks   []TaskAdvice `json:"tasks" doc:"The 50 types of task that the team has tried most, as of the last consolidation."`
}

// DisputesReply lists the things on which a team's latest beliefs differ, and that no fact settles.
type DisputesReply struct {
	Disputes []Dispute `json:"disputes"`
}

// Member is one agent of a team.
type Member struct {
	ID         string     `json:"id"`
	Summary    string     `json:"summary,omitempty"`
	SummaryAt  Time       `json:"summary_at"`
	Divergence float64    `json:"divergence" doc:"The largest cosine distance between its summary and a teammate's."`
	Stale      []StaleRun `json:"stale,omitempty" doc:"Of the 100 runs that read last. An agent learns only of its own."`
}

// StaleRun is a run of an agent, with the corrections that its next sync or context will give it.
type StaleRun struct {
	Session     string       `json:"session,omitempty"`
	Corrections []Correction `json:"corrections,omitempty"`
	Withdrawn   []Withdrawal `json:"withdrawn,omitempty"`
}

// TaskAdvice is the advice for one type of task.
type TaskAdvice struct {
	TaskType string `json:"task_type"`
	Advice
}

// Nightly is the state of the nightly schedule, which covers all spaces.
type Nightly struct {
	Paused  bool               `json:"paused"`
	NextAt  Time               `json:"next_at"`
	LastAt  Time               `json:"last_at" doc:"When the last run began, or null before the first."`
	Running bool               `json:"running"`
	Report  *ConsolidateReport `json:"report,omitempty" doc:"The last run's, once it has finished and for as long as Temporal keeps it."`
	Problem string             `json:"problem,omitempty" doc:"Why the last run ended with no report, if it did."`
}
