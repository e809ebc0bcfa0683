package schemas

// ReindexWorkflow rebuilds the indexes of every space. It takes no input, and runs under the id ReindexID.
const (
	ReindexWorkflow = "Reindex"
	ReindexID       = "lore-reindex"
)

// The activities of a reindex.
const (
	PlanReindexActivity    = "PlanReindex"
	RebuildActivity        = "Rebuild"
	SwitchEmbedderActivity = "SwitchEmbedder"
	DropVectorsActivity    = "DropOldVectors"
)

// Reindexing is how far a reindex has come. It is also what one run of the workflow hands to the next.
type Reindexing struct {
	Embedder string `json:"embedder" doc:"The embedder whose vectors are being made."`
	From     string `json:"from,omitempty" doc:"The embedder that it replaces, if any."`
	Switched bool   `json:"switched,omitempty" doc:"Whether reads have changed to the new embedder. A second pass then adds what was written during the first."`
	Memories int    `json:"memories" doc:"How many memories there were at the start."`
	Checked  int    `json:"checked" doc:"How many of them this pass has finished."`
	After    int64  `json:"after,string" doc:"The number of the last of those."`
	Passed   bool   `json:"passed,omitempty" doc:"Whether this pass is over."`
	Embedded int    `json:"embedded" doc:"Vectors added."`
	Linked   int    `json:"linked" doc:"Statements added to the graph."`
	Removed  int    `json:"removed" doc:"Vectors and statements removed, because the ledger no longer has them."`
}

// ReindexReply describes the latest reindex.
type ReindexReply struct {
	Reindexing
	Running bool   `json:"running"`
	Problem string `json:"problem,omitempty" doc:"What it is waiting out or, if it is not running, why it failed."`
}
