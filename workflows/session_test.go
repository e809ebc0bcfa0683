package workflows_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/testsuite"

	"github.com/lore/lore/schemas"
	"github.com/lore/lore/workflows"
)

// Only the SDK's own test server can skip ten minutes. The rest of Session is tested on the real one.
func TestASessionClosesOnceItHasBeenIdle(t *testing.T) {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(silent)
	env := suite.NewTestWorkflowEnvironment()
	nothingToDo := func(context.Context, schemas.SessionKey) (schemas.Plan, error) { return schemas.Plan{}, nil }
	env.RegisterActivityWithOptions(nothingToDo, activity.RegisterOptions{Name: schemas.PlanActivity})
	const lastWrite = workflows.IdleAfter - time.Minute
	env.RegisterDelayedCallback(func() { env.SignalWorkflow(schemas.WakeSignal, schemas.Wake{Turns: 3}) }, lastWrite)

	began := env.Now()
	env.ExecuteWorkflow(workflows.Session, schemas.SessionInput{SessionKey: schemas.SessionKey{Session: "s"}})
	var status schemas.SessionStatus
	require.NoError(t, env.GetWorkflowResult(&status))
	assert.Equal(t, schemas.SessionStatus{State: "closed", Turns: 3}, status)
	assert.Equal(t, lastWrite+workflows.IdleAfter, env.Now().Sub(began).Round(time.Minute))
}
