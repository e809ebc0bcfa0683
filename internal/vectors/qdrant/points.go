package qdrant

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/google/uuid"
	pb "github.com/qdrant/go-client/qdrant"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/vectors"
)

// The payload's fields. All are keywords, and all are indexed, since strict mode refuses to filter by any other.
const (
	spaceField  = "space"
	memoryField = "memory"
	kindField   = "kind"
	labelField  = "label"
)

func point(p vectors.Point) *pb.PointStruct {
	return &pb.PointStruct{
		Id:      pointID(p.Ref),
		Vectors: pb.NewVectorsDense(p.Vector),
		Payload: map[string]*pb.Value{
			spaceField:  pb.NewValueString(spaceKey(p.Space)),
			memoryField: pb.NewValueString(memoryKey(p.Ref.Memory)),
			kindField:   pb.NewValueString(string(p.Kind)),
			labelField:  pb.NewValueString(p.Label),
		},
	}
}

// spaceKey hashes the name, because Qdrant keeps deleted points on disk for a long time.
func spaceKey(space string) string {
	sum := sha256.Sum256([]byte(space))
	return hex.EncodeToString(sum[:16])
}

func memoryKey(memory int64) string { return strconv.FormatInt(memory, 10) }

// pointID packs a Ref into a UUID, so that a retry overwrites and a reply needs no payload.
func pointID(ref item.Ref) *pb.PointId {
	var id uuid.UUID
	binary.BigEndian.PutUint64(id[:8], uint64(ref.Memory))
	binary.BigEndian.PutUint64(id[8:], uint64(ref.Pos))
	return pb.NewIDUUID(id.String())
}

func refOf(point *pb.PointId) (item.Ref, error) {
	id, err := uuid.Parse(point.GetUuid())
	if err != nil {
		return item.Ref{}, fmt.Errorf("the collection holds a point that lore did not write: %w", err)
	}
	return item.Ref{Memory: int64(binary.BigEndian.Uint64(id[:8])), Pos: int64(binary.BigEndian.Uint64(id[8:]))}, nil
}

// visible is the filter of every search: what the reader may see, narrowed by one more condition.
func visible(q vectors.Query, narrowed *pb.Condition) *pb.Filter {
	memories := make([]string, len(q.Memories))
	for i, memory := range q.Memories {
		memories[i] = memoryKey(memory)
	}
	return &pb.Filter{Must: []*pb.Condition{
		pb.NewMatchKeyword(spaceField, spaceKey(q.Space)),
		pb.NewMatchKeywords(memoryField, memories...),
		pb.NewMatchKeywords(labelField, q.Labels...),
		narrowed,
	}}
}
