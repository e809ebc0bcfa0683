package memory

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// watchEvery is how often watches and streams ask the ledger for new writes, which may be another process's.
const watchEvery = 250 * time.Millisecond

// Watch has a workflow signalled whenever one of its agents goes stale. It is the admin's, since it can reach any workflow.
func (s *Service) Watch(ctx context.Context, p access.Principal, req schemas.WatchRequest) (*schemas.Watch, error) {
	c, err := s.begin(ctx, p, req, schemas.Admin)
	if err != nil {
		return nil, err
	}
	running, err := s.Workflows.Running(ctx, req.WorkflowID)
	if err != nil {
		return nil, err
	}
	if !running {
		return nil, schemas.Errorf(schemas.NotFound, "no workflow %s is running in lore's namespace", schemas.Quote(req.WorkflowID))
	}
	watch := ledger.Watch{Place: c.place, Watch: req.Watch}
	watch.Signal = cmp.Or(watch.Signal, schemas.StaleSignal)
	if watch.Told, err = s.Ledger.Mark(ctx, c.place); err != nil {
		return nil, err
	}
	// Appending makes the memory, so that forgetting the space finds the watch.
	_, err = s.appendOnce(ctx, c, &schemas.Done{}, func(a *ledger.Appender) error { return a.PutWatch(ctx, watch) })
	return &watch.Watch, err
}

// Alert runs until ctx ends, and signals watching workflows. A signal may come twice, but a crash loses none.
func (s *Service) Alert(ctx context.Context) {
	for pause := watchEvery; ; {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		watches, err := s.Ledger.Watches(ctx, true)
		for _, watch := range watches {
			err = errors.Join(err, s.alert(ctx, watch))
		}
		pause = watchEvery
		if err != nil && ctx.Err() == nil {
			s.Log.WarnContext(ctx, "cannot signal the workflows that watch agents", "cause", err)
			pause = sweepEvery
		}
	}
}

func (s *Service) alert(ctx context.Context, watch ledger.Watch) error {
	stale, mark, err := s.staleSince(ctx, watch.Place, watch.Told, func(agent string) bool {
		return len(watch.Agents) == 0 || slices.Contains(watch.Agents, agent)
	})
	if err != nil {
		return err
	}
	for _, one := range stale {
		if running, err := s.Workflows.Signal(ctx, watch.Watch, one); err != nil {
			return err
		} else if !running {
			return s.Ledger.DropWatch(ctx, watch)
		}
	}
	return s.Ledger.AdvanceWatch(ctx, watch, mark)
}

func (s *Service) dropEndedWatches(ctx context.Context) error {
	watches, err := s.Ledger.Watches(ctx, false)
	for _, watch := range watches {
		running, err := s.Workflows.Running(ctx, watch.WorkflowID)
		if err == nil && !running {
			err = s.Ledger.DropWatch(ctx, watch)
		}
		if err != nil {
			return err
		}
	}
	return err
}

// Follow tells an agent whenever it goes stale, and the admin whenever any agent does, until ctx ends or emit fails.
// emit is called at every look, the first time at once, and most often with nothing.
func (s *Service) Follow(ctx context.Context, p access.Principal, req schemas.Caller, emit func([]schemas.Stale) error) error {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return err
	}
	told, err := s.Ledger.Mark(ctx, c.place)
	var stale []schemas.Stale
	for tick := time.Tick(watchEvery); err == nil; {
		if err := emit(stale); err != nil {
			return err
		}
		select {
		case <-tick:
			stale, told, err = s.staleSince(ctx, c.place, told, func(agent string) bool { return c.made(agent, c.User) })
		case <-ctx.Done():
			return nil
		}
	}
	return err
}

// staleSince returns the readers of a memory that the writes since a moment have made stale, and the present moment.
// Each is judged as itself, so a change that it may not see says nothing.
func (s *Service) staleSince(ctx context.Context, place ledger.Place, since ledger.Mark, wanted func(agent string) bool) (stale []schemas.Stale, now ledger.Mark, err error) {
	if now, err = s.Ledger.Mark(ctx, place); err != nil || now == since {
		return nil, since, err
	}
	changed := map[item.Ref]bool{}
	refs, err := look(ctx, s, whole(place), func(v *view.View) (refs []item.Ref, _ error) {
		now = v.Mark()
		for _, statement := range v.ChangedSince(since) {
			changed[statement.Ref], refs = true, append(refs, v.Carriers(statement)...)
		}
		return refs, nil
	})
	if err != nil {
		return nil, since, err
	}
	readers, err := s.Ledger.Holders(ctx, place.Memory, refs)
	if err != nil {
		return nil, since, err
	}
	seen := map[ledger.Reader]bool{}
	for _, r := range readers {
		if seen[r] || !wanted(r.Agent) {
			continue
		}
		seen[r] = true
		one := schemas.Stale{Space: place.Space, User: place.User, Agent: r.Agent, Session: r.Session}
		if one.Facts, err = s.staleFacts(ctx, one, changed); err != nil {
			return nil, since, err
		}
		if len(one.Facts) > 0 {
			stale = append(stale, one)
		}
	}
	return stale, now, nil
}

// staleFacts returns the ids of the first few changed facts that a reader is owed a correction of.
func (s *Service) staleFacts(ctx context.Context, who schemas.Stale, changed map[item.Ref]bool) ([]string, error) {
	c, err := s.begin(ctx, access.Admin, schemas.Caller{Space: who.Space, User: who.User, Agent: who.Agent}, schemas.Reader)
	if schemas.CodeOf(err) == schemas.Forbidden { // The agent has since been bound to another user.
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return look(ctx, s, c.lens(), func(v *view.View) (ids []string, _ error) {
		due, err := s.corrections(ctx, v, c.reader(who.Session))
		if err != nil {
			return nil, err
		}
		for _, fix := range due.owed {
			if changed[fix.was.Ref] && len(ids) < reportedFacts {
				ids = append(ids, fix.was.ID)
			}
		}
		return ids, nil
	})
}
