package e2e

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	temporal "go.temporal.io/sdk/client"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/testservices"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/starter"
	"github.com/lore/lore/worker"
)

// tamperable starts a lore, and returns a way to run SQL on its database behind its back.
func tamperable(t *testing.T, postgres bool, changes ...func(*worker.Config)) (*worker.Worker, func(query string, args ...any)) {
	var config *worker.Config
	lore := loretest.Start(t, append(changes, func(c *worker.Config) {
		if config = c; postgres {
			c.Postgres = testservices.Postgres(t)
		}
	})...)
	open, where := sqldb.OpenSQLite, filepath.Join(config.Dir, "ledger.db")
	if postgres {
		open, where = sqldb.OpenPostgres, config.Postgres
	}
	db, err := open(t.Context(), where)
	require.NoError(t, err)
	t.Cleanup(func() { db.Close() })
	return lore, func(query string, args ...any) {
		changed, err := db.Exec(t.Context(), query, args...)
		require.NoError(t, err)
		require.Positive(t, changed, query)
	}
}

// triggerNight has the schedule start its workflow now, and returns the report.
func triggerNight(t *testing.T, connection temporal.Client) (report schemas.ConsolidateReport) {
	schedule := connection.ScheduleClient().GetHandle(t.Context(), schemas.NightlySchedule)
	before, err := schedule.Describe(t.Context())
	require.NoError(t, err)
	require.NoError(t, schedule.Trigger(t.Context(), temporal.ScheduleTriggerOptions{}))
	var started *temporal.ScheduleWorkflowExecution
	require.Eventually(t, func() bool {
		now, err := schedule.Describe(t.Context())
		if err == nil && now.Info.NumActions > before.Info.NumActions {
			started = now.Info.RecentActions[len(now.Info.RecentActions)-1].StartWorkflowResult
		}
		return started != nil
	}, time.Minute, 20*time.Millisecond)
	require.NoError(t, connection.GetWorkflow(t.Context(), started.WorkflowID, started.FirstExecutionRunID).Get(t.Context(), &report))
	return report
}

func (c caller) night() schemas.ConsolidateReport {
	report, err := starter.New(c.temporal()).Consolidate(c.t.Context(), "")
	require.NoError(c.t, err)
	return *report
}

func TestTheNightVisitsJustTheSpacesThatNeedIt(t *testing.T) {
	for name, postgres := range map[string]bool{"sqlite": false, "postgres": true} {
		t.Run(name, func(t *testing.T) {
			lore, tamper := tamperable(t, postgres)
			busy, quiet := spaceOn(t, lore), spaceOn(t, lore)
			ace := busy.agent("ace", schemas.Writer, "ops")
			ace.attempts("refund", 3, 3, "pay")
			for n := range schemas.TrimmedActions + 2 {
				ace.pin(schemas.PostRequest{Action: fmt.Sprint("step ", n)})
			}
			quiet.of("ana").set("Ana", "town", "Ghent", "")
			old := quiet.of("ana").glance(schemas.Reading{}, "town").Receipt
			tamper("UPDATE receipts SET at = 1")

			assert.Equal(t, schemas.ConsolidateReport{Spaces: 2, Counts: schemas.Counts{
				schemas.CountMemories: 2, schemas.CountOutcomes: 3, schemas.CountStrategies: 1, schemas.CountTrimmed: 2, schemas.CountExpiredReceipts: 1,
			}}, triggerNight(t, busy.temporal()))
			assert.Equal(t, "step 2", ace.board().Actions[0].Text)
			assert.Equal(t, new("ace"), ace.advice("refund").Agent)
			refused(quiet, schemas.NotFound, "GET /v1/receipts/"+old, schemas.Caller{})
			assert.Zero(t, busy.night().Spaces)

			tamper("DELETE FROM vector_points")
			assert.Equal(t, schemas.ConsolidateReport{Spaces: 1, Counts: schemas.Counts{schemas.CountMemories: 1, schemas.CountMissing: 1}}, busy.night())
			quiet.settle()
			assert.Zero(t, busy.night().Spaces)

			quiet.of("ana").say("I like figs.", "")
			quiet.state(schemas.NewFact{Text: "Never quote prices.", Kind: schemas.RuleKind}, schemas.Scope{})
			quiet.pin(schemas.PostRequest{Goal: "Sell figs"})
			quiet.attempts("sell", 3, 3, "ask")
			quiet.consolidate()
			for _, column := range [][2]string{{"turns", "recorded"}, {"statements", "recorded"}, {"team_entries", "at"}} {
				tamper(fmt.Sprintf("UPDATE %s SET %s = %[2]s - $1", column[0], column[1]), (31 * 24 * time.Hour).Microseconds())
			}
			quiet.of("ana").set("Ana", "pet", "cat", "")
			must[schemas.Retention](quiet, "PUT /v1/retention", schemas.RetentionRequest{Days: new(30)})
			assert.Contains(t, refused(quiet, schemas.Invalid, "PUT /v1/retention", schemas.RetentionRequest{}), "days")
			report := busy.night()
			assert.Subset(t, report.Counts, schemas.Counts{schemas.CountExpiredTurns: 1, schemas.CountExpiredFacts: 2, schemas.CountExpiredEntries: 4})
			assert.Equal(t, []string{"Never quote prices.", "The pet of Ana is cat."}, each(quiet.of("ana").facts(schemas.AnyStatus), func(f schemas.Fact) string { return f.Text }))
			assert.Empty(t, quiet.of("ana").turns(""))
			assert.Empty(t, quiet.board().Goals)
			assert.Empty(t, quiet.advice("sell").Strategies)
			assert.Len(t, ace.board().Actions, schemas.TrimmedActions, "its space keeps everything")
			assert.Zero(t, busy.night().Spaces)
		})
	}
}

func TestTheNightMergesRewordingsForThoseWhoSeeBoth(t *testing.T) {
	space := newSpace(t)
	ops, sales := space.agent("ops", schemas.Writer, "ops"), space.agent("sales", schemas.Writer, "sales")
	ops.say("The canteen serves soup during the winter.", "")
	sales.say("During the winter, the canteen serves soup.", "")
	ops.say("The canteen serves no soup during the summer.", "")
	require.Len(t, space.facts(schemas.Current), 3)

	assert.Equal(t, 1, space.consolidate()[schemas.CountMerged])
	merged := space.facts(schemas.Current)
	require.Len(t, merged, 2)
	assert.Len(t, merged[0].Sources, 2)
	own := sales.facts(schemas.Current)
	require.Len(t, own, 1)
	assert.Equal(t, "During the winter, the canteen serves soup.", own[0].Text)
	assert.Len(t, own[0].Sources, 1)
	assert.Equal(t, schemas.Counts{schemas.CountMemories: 1}, space.consolidate())
}

func TestTheNightJoinsNamesThatTurnedOutToBeOne(t *testing.T) {
	space := newSpace(t)
	space.say("Vera lives in Ghent.", "2024-01-01")
	space.say("Vera Lind works at Tarnwell.", "2024-02-01")
	space.set("Vera Lind", "residence", "Porto", "2025-01-01")
	require.Contains(t, space.values(), "Ghent")
	assert.Equal(t, 1, space.consolidate()[schemas.CountAliases])
	assert.Equal(t, []string{"Tarnwell", "Porto"}, space.values())
}

func TestABadSpaceStopsNoOtherAndTheNightOutlivesARestart(t *testing.T) {
	var config worker.Config
	lore, tamper := tamperable(t, false, func(c *worker.Config) { config = *c })
	bad, good := spaceOn(t, lore), spaceOn(t, lore)
	bad.attempts("refund", 1, 1, "pay")
	tamper("UPDATE team_entries SET body = 'damaged'")
	good.attempts("refund", 3, 3, "pay")

	run, err := good.temporal().ExecuteWorkflow(t.Context(), temporal.StartWorkflowOptions{TaskQueue: schemas.TaskQueue}, schemas.ConsolidateWorkflow)
	require.NoError(t, err)
	require.Eventually(t, func() bool { return len(good.advice("refund").Strategies) == 1 }, time.Minute, 20*time.Millisecond)
	require.NoError(t, lore.Stop())
	good.lore = loretest.Start(t, func(c *worker.Config) { *c = config })

	var report schemas.ConsolidateReport
	require.NoError(t, good.temporal().GetWorkflow(t.Context(), run.GetID(), "").Get(t.Context(), &report))
	assert.Equal(t, 2, report.Spaces)
	require.Len(t, report.Failures, 1)
	assert.Equal(t, [2]string{bad.Space, "Learn"}, [2]string{report.Failures[0].Space, report.Failures[0].Step})
}

func TestTheScheduleTakesNewSettingsAndKeepsAPause(t *testing.T) {
	dir := t.TempDir()
	start := func(at, zone string) (*worker.Worker, temporal.ScheduleHandle) {
		lore := loretest.Start(t, func(c *worker.Config) { c.Dir, c.NightlyAt, c.NightlyZone = dir, at, zone })
		return lore, spaceOn(t, lore).temporal().ScheduleClient().GetHandle(t.Context(), schemas.NightlySchedule)
	}
	lore, schedule := start("03:00", "UTC")
	require.NoError(t, schedule.Pause(t.Context(), temporal.SchedulePauseOptions{}))
	require.NoError(t, lore.Stop())

	_, schedule = start("01:30", "Asia/Tokyo")
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		described, err := schedule.Describe(t.Context())
		require.NoError(c, err)
		require.NotEmpty(c, described.Info.NextActionTimes)
		assert.Equal(c, "16:30", described.Info.NextActionTimes[0].UTC().Format("15:04"))
		assert.True(c, described.Schedule.State.Paused)
	}, time.Minute, 50*time.Millisecond)

	config := loretest.Config(t.TempDir())
	config.NightlyZone = "Mars/Olympus"
	_, err := worker.Start(t.Context(), config)
	assert.ErrorContains(t, err, `--nightly-zone must be a time zone such as Europe/Riga, not "Mars/Olympus"`)
}

// BenchmarkQuietNight consolidates 1,000 spaces, and then times nights on which none has anything new.
func BenchmarkQuietNight(b *testing.B) {
	const spaces = 1000
	lore := loretest.Start(b)
	for n := range spaces {
		space := spaceOn(b, lore)
		space.set("the office", "floor", fmt.Sprint(n), "")
		space.attempts("refund", 1, 1, "pay")
	}
	night := func(due int) {
		require.Equal(b, due, spaceOn(b, lore).night().Spaces)
	}
	began := time.Now()
	night(spaces)
	first := time.Since(began)
	for b.Loop() {
		night(0)
	}
	b.ReportMetric(first.Seconds(), "s/first-night")
	b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)/first.Seconds(), "%of-first")
}
