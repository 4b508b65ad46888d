package timeline

import (
	"cmp"
	"math"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world/rewind"
)

// mostRows is the number of differences after which no further entity is looked at.
const mostRows = 5000

// differ is met by what package rewind keeps for a world.
type differ interface {
	DiffSome(h *rewind.History, a, b uint64, wanted func(entity.ID) bool, found func(rewind.Difference)) error
}

type diffReply struct {
	A      int       `json:"a"`
	B      int       `json:"b"`
	Total  int       `json:"total"`
	Capped bool      `json:"capped"`
	Rows   []diffRow `json:"rows"`
}

type diffRow struct {
	Entity    string `json:"entity,omitempty"`
	Name      string `json:"name,omitempty"`
	Alive     bool   `json:"alive,omitempty"`
	Component string `json:"component"`
	Field     string `json:"field"`
	A         string `json:"a"`
	B         string `json:"b"`
}

func (t *timeline) diff(r *serve.Request) (any, error) {
	b, errB := r.Int("b", int(min(t.w.Frame(), math.MaxInt)), 0, math.MaxInt)
	a, errA := r.Int("a", max(b-1, 0), 0, math.MaxInt)
	offset, errOffset := r.Int("offset", 0, 0, math.MaxInt32)
	limit, errLimit := r.Int("limit", 100, 1, 500)
	only, errEntity := t.idOf(r.Query.Get("entity"))
	if err := cmp.Or(errB, errA, errOffset, errLimit, errEntity); err != nil {
		return nil, err
	}
	if t.visit(); t.history == nil {
		return nil, errOff
	}
	reply, filter := diffReply{A: a, B: b, Rows: []diffRow{}}, strings.ToLower(r.Query.Get("filter"))
	wanted := func(id entity.ID) bool {
		reply.Capped = reply.Capped || reply.Total >= mostRows
		return !reply.Capped && (only == 0 || id == only)
	}
	machine, _ := (*bridge.RewinderOf(t.w).Companion()).(differ) // there is a history
	err := machine.DiffSome(t.history, uint64(a), uint64(b), wanted, func(d rewind.Difference) {
		e := t.w.Entity(d.Entity)
		if only != 0 && d.Entity != only || filter != "" && !strings.Contains(strings.ToLower(e.Name()+" "+d.Component+"."+d.Field), filter) {
			return
		}
		if reply.Total++; reply.Total > offset && len(reply.Rows) < limit {
			row := diffRow{Name: e.Name(), Alive: e.Alive(), Component: d.Component, Field: d.Field, A: d.A, B: d.B}
			if d.Entity != 0 {
				row.Entity = d.Entity.String()
			}
			reply.Rows = append(reply.Rows, row)
		}
	})
	if err != nil {
		return nil, refusal(err)
	}
	return reply, nil
}

// idOf reads a name, or an ID, whose entity may be dead by now. It returns 0 for "".
func (t *timeline) idOf(text string) (entity.ID, error) {
	if id, isID := field.ParseID(text); isID {
		return entity.ID(id), nil
	} else if text == "" {
		return 0, nil
	}
	e, err := field.Entity(bridge.Of(t.w).Store(), text)
	if err != nil {
		return 0, serve.FieldErrorf("entity", "%v", err)
	}
	return entity.ID(e.ID()), nil
}
