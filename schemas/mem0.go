package schemas

import "net/url"

// Mem0Prefix begins the names of the sessions and stand-in users that hold what came from mem0 or its clients.
const Mem0Prefix = "mem0:"

// Mem0Session names the session of mem0's agent_id, app_id and run_id. Where there is no user_id, it names the user too.
func Mem0Session(agent, app, run string) string {
	values := url.Values{}
	for name, id := range map[string]string{"agent_id": agent, "app_id": app, "run_id": run} {
		if id != "" {
			values.Set(name, id)
		}
	}
	return Mem0Prefix + values.Encode()
}
