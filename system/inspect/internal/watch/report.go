package watch

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
)

// report is a watch as the client gets it.
type report struct {
	ID      int         `json:"id"`
	Entity  string      `json:"entity"`
	Name    string      `json:"name"`
	Path    string      `json:"path"`
	Pause   bool        `json:"pause"`
	Present bool        `json:"present"`
	Value   string      `json:"value"`
	Frames  []uint64    `json:"frames"`
	Series  []series    `json:"series"`
	Total   int         `json:"total"`
	Changes []changeRow `json:"changes"`
}

type changeRow struct {
	Frame uint64 `json:"frame"`
	Kind  string `json:"kind"`
	Owner string `json:"owner"`
	Doing string `json:"doing"`
	By    string `json:"by"`
	From  string `json:"from"`
	To    string `json:"to"`
}

var kinds = [...]string{
	bridge.Machinery: "world", bridge.Turn: "system", bridge.Hook: "hook", bridge.Listener: "listener",
	bridge.Outside: "outside", bridge.Tool: "inspector", bridge.Rewind: "rewind", bridge.Load: "load",
}

func (wt *watch) report(s *store.Store, samples, changes int) report {
	if e := entity.Entity(s.Lookup(wt.entity)); e.Alive() {
		wt.name = e.Name()
	}
	r := report{
		ID: wt.id, Entity: entity.ID(wt.entity).String(), Name: wt.name, Path: wt.ref.Path, Pause: wt.pause,
		Present: wt.plan != nil, Value: wt.text, Total: wt.total, Changes: []changeRow{},
	}
	r.Frames, r.Series = wt.plot(samples)
	for _, c := range slices.Backward(wt.changes.Last(changes)) {
		r.Changes = append(r.Changes, changeRow{c.frame, kinds[c.by.Kind], c.by.Owner, c.by.Doing, c.by.String(), c.from, c.to})
	}
	return r
}
