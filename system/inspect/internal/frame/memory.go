package frame

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
)

type memoryReply struct {
	Bytes      int         `json:"bytes"`
	Components []memoryRow `json:"components"`
}

type memoryRow struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Size  int    `json:"size"`
	Used  int    `json:"used"`
	Bytes int    `json:"bytes"`
}

func (f *Frame) memory(*serve.Request) (any, error) {
	s, reply := bridge.Of(f.w).Store(), memoryReply{Components: []memoryRow{}}
	for _, c := range s.Columns() {
		if t := c.Type().Go(); c.Used() {
			count, bytes := c.Footprint()
			reply.Bytes += bytes
			reply.Components = append(reply.Components, memoryRow{field.NameOf(s, t), count, int(t.Size()), count * int(t.Size()), bytes})
		}
	}
	slices.SortFunc(reply.Components, func(a, b memoryRow) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Name, b.Name))
	})
	return reply, nil
}
