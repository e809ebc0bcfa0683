package worker

import (
	"context"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/grpc/codes"

	"github.com/lore/lore/schemas"
)

// attributesPatience covers the time that a cluster takes to tell all its parts of a new attribute.
const attributesPatience = 30 * time.Second

var searchAttributes = map[string]enums.IndexedValueType{
	schemas.SpaceAttribute: enums.INDEXED_VALUE_TYPE_KEYWORD,
	schemas.AgentAttribute: enums.INDEXED_VALUE_TYPE_KEYWORD_LIST,
}

// addSearchAttributes gives a cluster's namespace the attributes that lore's workflows carry, and waits until they work.
// Where lore may not add them, an operator must have. Processes that start together can fail or undo each other's change,
// so each keeps adding until its own probe passes.
func addSearchAttributes(ctx context.Context, c client.Client, namespace string) error {
	probe := &workflowservice.CountWorkflowExecutionsRequest{
		Namespace: namespace, Query: schemas.SpaceAttribute + " = '' AND " + schemas.AgentAttribute + " = ''",
	}
	_, err := backoff.Retry(ctx, func() (any, error) {
		ctx, cancel := context.WithTimeout(ctx, dialPatience)
		defer cancel()
		_, unusable := c.CountWorkflow(ctx, probe)
		if unusable == nil {
			return nil, nil
		}
		for name, kind := range searchAttributes {
			_, err := c.OperatorService().AddSearchAttributes(ctx, &operatorservice.AddSearchAttributesRequest{
				Namespace: namespace, SearchAttributes: map[string]enums.IndexedValueType{name: kind},
			})
			switch serviceerror.ToStatus(err).Code() {
			case codes.OK, codes.AlreadyExists:
			case codes.PermissionDenied, codes.Unauthenticated, codes.Unimplemented, codes.NotFound:
				return nil, backoff.Permanent(err)
			default:
				unusable = err
			}
		}
		return nil, unusable
	}, backoff.WithMaxElapsedTime(attributesPatience))
	if err != nil {
		return fmt.Errorf("cannot add the search attributes %s (Keyword) and %s (KeywordList) to Temporal's namespace %q: %w",
			schemas.SpaceAttribute, schemas.AgentAttribute, namespace, err)
	}
	return nil
}
