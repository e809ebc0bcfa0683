package schemas

// NexusService is the name of lore's Nexus service, and of its endpoint on the embedded Temporal.
const NexusService = "lore"

// NexusOperations are the service's operations. Each has the name, input and result of a one-call workflow.
var NexusOperations = []string{
	RememberWorkflow, StateWorkflow, RecallWorkflow, ContextWorkflow, ForgetWorkflow,
	SyncWorkflow, PostWorkflow, OutcomeWorkflow, AdviceWorkflow, WatchWorkflow,
}
