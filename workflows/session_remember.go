package workflows

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

// request reads the body of a remember update, which may leave out what the session's key says.
func (s *session) request(body json.RawMessage) (req schemas.RememberRequest, err error) {
	if err := schemas.Decode(body, &req); err != nil {
		return req, err
	}
	req.Space, req.User, req.Session = cmp.Or(req.Space, s.key.Space), cmp.Or(req.User, s.key.User), cmp.Or(req.Session, s.key.Session)
	if (schemas.SessionKey{Space: req.Space, User: req.User, Session: req.Session}) != s.key {
		return req, schemas.Errorf(schemas.Invalid, "the update names another space, user or session than this workflow's")
	}
	return req, cmp.Or(schemas.CheckCaller(req.Caller), req.Validate()) //workflowcheck:ignore (at most the wording of an error varies)
}

// validate refuses a bad update before it enters history.
func (s *session) validate(_ workflow.Context, body json.RawMessage) error {
	_, err := s.request(body)
	return refusal(err)
}

func (s *session) remember(ctx workflow.Context, body json.RawMessage) (reply *schemas.RememberReply, err error) {
	req, err := s.request(body)
	if err != nil {
		return nil, refusal(err)
	}
	// Temporal does not deduplicate updates across runs, so their ids are only unique within one.
	once := sha256.Sum256([]byte(workflow.GetInfo(ctx).WorkflowExecution.RunID + workflow.GetCurrentUpdateInfo(ctx).ID))
	req.Once(hex.EncodeToString(once[:]))
	if body, err = json.Marshal(req); err != nil {
		return nil, err
	}
	if err := local(ctx, whileDown, schemas.StoreActivity, body).Get(ctx, &reply); err != nil {
		return nil, err
	}
	if err := s.written(ctx, schemas.Wake{Agents: []string{req.Agent}, Turns: reply.Stored}); err != nil || req.Wait == "" {
		return reply, err
	}
	next := s.begun + 1
	if err := workflow.Await(ctx, func() bool { return s.ended >= next }); err != nil || s.status.LastError == "" {
		return reply, err
	}
	// The repeat stores nothing, and says whether the setback was these turns'.
	reply = nil
	err = local(ctx, whileDown, schemas.StoreActivity, body).Get(ctx, &reply)
	return reply, err
}
