package qdrant

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	pb "github.com/qdrant/go-client/qdrant"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/vectors"
)

const (
	pointsPerUpsert = 256
	// idsPerCall keeps a reply far below the client's limit of 4 MB.
	idsPerCall = 4096
)

// index is one collection.
type index struct {
	store *Store
	name  string
	// prepared is set once this process has seen the collection and its payload indexes.
	prepared atomic.Bool
}

func (x *index) Upsert(ctx context.Context, points []vectors.Point) error {
	for batch := range slices.Chunk(points, pointsPerUpsert) {
		err := x.upsert(ctx, batch)
		if absent(err) { // Qdrant was wiped.
			x.prepared.Store(false)
			err = x.upsert(ctx, batch)
		}
		if err != nil {
			return x.store.fault(err)
		}
	}
	return nil
}

func (x *index) upsert(ctx context.Context, batch []vectors.Point) error {
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	if !x.prepared.Load() {
		if err := x.prepare(ctx, len(batch[0].Vector)); err != nil {
			return err
		}
		x.prepared.Store(true)
	}
	request := &pb.UpsertPoints{CollectionName: x.name, Wait: new(true)}
	for _, p := range batch {
		request.Points = append(request.Points, point(p))
	}
	return completed(x.store.client.Points().Upsert(ctx, request))
}

// prepare makes whatever is missing of the collection. Payload indexes come before any point, because Qdrant builds
// its search graph around those that it has.
func (x *index) prepare(ctx context.Context, dimensions int) error {
	collections, about := x.store.client.Collections(), &pb.GetCollectionInfoRequest{CollectionName: x.name}
	info, err := collections.Get(ctx, about)
	if absent(err) {
		_, createErr := collections.Create(ctx, &pb.CreateCollection{
			CollectionName: x.name,
			VectorsConfig:  pb.NewVectorsConfig(&pb.VectorParams{Size: uint64(dimensions), Distance: pb.Distance_Cosine}),
		})
		// The creation may have lost to another worker's.
		if info, err = collections.Get(ctx, about); err != nil && createErr != nil {
			return createErr
		}
	}
	if err != nil {
		return err
	}
	for _, field := range []string{memoryField, spaceField, kindField, labelField} {
		if info.GetResult().GetPayloadSchema()[field] != nil {
			continue
		}
		err := completed(x.store.client.Points().CreateFieldIndex(ctx, &pb.CreateFieldIndexCollection{
			CollectionName: x.name, Wait: new(true), FieldName: field, FieldType: pb.FieldType_FieldTypeKeyword.Enum(),
			FieldIndexParams: pb.NewPayloadIndexParamsKeyword(&pb.KeywordIndexParams{IsTenant: new(field == memoryField)}),
		}))
		if err != nil {
			return err
		}
	}
	return nil
}

// completed checks a write's status, since Qdrant reports a wait that timed out as a status and no error.
func completed(reply *pb.PointsOperationResponse, err error) error {
	if status := reply.GetResult().GetStatus(); err == nil && status != pb.UpdateStatus_Completed {
		return fmt.Errorf("a write ended as %s", status)
	}
	return err
}

func (x *index) Search(ctx context.Context, q vectors.Query) (map[item.Ref]float32, error) {
	batch := &pb.QueryBatchPoints{CollectionName: x.name}
	ask := func(condition *pb.Condition, limit int) {
		if limit > 0 {
			batch.QueryPoints = append(batch.QueryPoints, &pb.QueryPoints{
				CollectionName: x.name, Query: pb.NewQueryDense(q.Vector), Filter: visible(q, condition), Limit: new(uint64(limit)),
			})
		}
	}
	for kind, count := range q.Nearest {
		ask(pb.NewMatchKeyword(kindField, string(kind)), count)
	}
	also := make([]*pb.PointId, len(q.Also))
	for i, ref := range q.Also {
		also[i] = pointID(ref)
	}
	ask(pb.NewHasID(also...), len(also))

	scores := map[item.Ref]float32{}
	if len(batch.QueryPoints) == 0 || len(q.Memories) == 0 || len(q.Labels) == 0 {
		return scores, nil
	}
	if err := x.store.breaker.Resting(); err != nil {
		return nil, x.store.fault(err)
	}
	var reply *pb.QueryBatchResponse
	err := x.store.breaker.Call(ctx, lookupTimeout, func(ctx context.Context) (err error) {
		reply, err = x.store.client.Points().QueryBatch(ctx, batch)
		return err
	})
	if err != nil {
		return scores, x.store.unlessAbsent(err)
	}
	for _, result := range reply.GetResult() {
		for _, hit := range result.GetResult() {
			ref, err := refOf(hit.GetId())
			if err != nil {
				return nil, x.store.fault(err)
			}
			scores[ref] = hit.GetScore()
		}
	}
	return scores, nil
}

func (x *index) Positions(ctx context.Context, memory int64) ([]int64, error) {
	request := &pb.ScrollPoints{
		CollectionName: x.name, Limit: new(uint32(idsPerCall)), WithPayload: pb.NewWithPayload(false),
		Filter: &pb.Filter{Must: []*pb.Condition{pb.NewMatchKeyword(memoryField, memoryKey(memory))}},
	}
	var positions []int64
	for {
		pageCtx, cancel := context.WithTimeout(ctx, workTimeout)
		page, err := x.store.client.Points().Scroll(pageCtx, request)
		cancel()
		if err != nil {
			return nil, x.store.unlessAbsent(err)
		}
		// Qdrant scrolls in the order of ids, which is that of positions.
		for _, p := range page.GetResult() {
			ref, err := refOf(p.GetId())
			if err != nil {
				return nil, x.store.fault(err)
			}
			positions = append(positions, ref.Pos)
		}
		if request.Offset = page.GetNextPageOffset(); request.Offset == nil {
			return positions, nil
		}
	}
}

func (x *index) Count(ctx context.Context) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	reply, err := x.store.client.Points().Count(ctx, &pb.CountPoints{CollectionName: x.name, Exact: new(true)})
	return int64(reply.GetResult().GetCount()), x.store.unlessAbsent(err)
}

// Delete names points by id and never by filter, since an empty filter would delete them all.
func (x *index) Delete(ctx context.Context, memory int64, positions []int64) error {
	for batch := range slices.Chunk(positions, idsPerCall) {
		ids := make([]*pb.PointId, len(batch))
		for i, pos := range batch {
			ids[i] = pointID(item.Ref{Memory: memory, Pos: pos})
		}
		batchCtx, cancel := context.WithTimeout(ctx, workTimeout)
		err := completed(x.store.client.Points().Delete(batchCtx, &pb.DeletePoints{
			CollectionName: x.name, Wait: new(true), Points: pb.NewPointsSelectorIDs(ids),
		}))
		cancel()
		if err != nil {
			return x.store.unlessAbsent(err)
		}
	}
	return nil
}

func (x *index) Drop(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	x.prepared.Store(false)
	_, err := x.store.client.Collections().Delete(ctx, &pb.DeleteCollection{CollectionName: x.name})
	return x.store.unlessAbsent(err)
}
