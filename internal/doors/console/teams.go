package console

import (
	"slices"

	"github.com/lore/lore/schemas"
)

type teams struct {
	// Names are the teams that the visitor may look at. The empty name stands for the agents that are in none.
	Names []string
	*schemas.TeamOverview
	*schemas.DisputesReply
}

// teamNames lists the actor's teams or, for the admin, those of all agents.
func (v *visit) teamNames() ([]string, error) {
	names := slices.Clone(v.Actor.Teams)
	if v.Actor.Is(schemas.Admin) {
		known, err := call(v, v.service.Agents, schemas.PageRequest{Caller: v.wholeSpace(), Limit: schemas.MaxLimit})
		if err != nil {
			return nil, err
		}
		for _, agent := range known.Agents {
			names = append(names, agent.Teams...)
		}
	}
	slices.Sort(names)
	if len(names) == 0 || v.Actor.Is(schemas.Admin) {
		names = append(names, "")
	}
	return slices.Compact(names), nil
}

func teamsPage(v *visit) (_ any, err error) {
	var page teams
	if page.Names, err = v.teamNames(); err != nil {
		return nil, err
	}
	request := schemas.BoardRequest{Caller: v.Lens, Team: v.Param("team")}
	if request.Team == "" && v.Param("teamless") == "" {
		request.Team = page.Names[0]
	}
	if page.TeamOverview, err = call(v, v.service.Overview, request); err != nil {
		return nil, err
	}
	page.DisputesReply, err = call(v, v.service.Disputes, request)
	return page, err
}

// Diverged reports whether two summaries that are this far apart have drifted.
func (teams) Diverged(distance float64) bool { return distance > schemas.Diverged }
