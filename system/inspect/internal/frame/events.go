package frame

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/pilot"
	"github.com/orrery-ecs/orrery/system/inspect/internal/ring"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

const (
	mostEvents    = 1000 // in a tap, and of one frame
	mostTaps      = 4
	mostHearers   = 8
	longestFilter = 200
	longestText   = 200
)

// events records emits. It filters them as they happen, so that a flood pushes out no rare one that is asked for.
type events struct {
	w     *world.World
	store *store.Store
	pilot *pilot.Pilot
	duty  pilot.Duty

	taps []*tap         // the last asked for last
	open map[int]*event // being delivered, by how deep in emits; nil for one that is not recorded
}

// tap is the events that pass one filter.
type tap struct {
	filter string
	words  []string
	until  time.Duration // 0 while it does not record
	ring   ring.Of[numbered]
	seq    int
	room   int // for more in this frame
}

type numbered struct {
	Seq int `json:"seq"`
	*event
}

// event does not change once it has been delivered, so another goroutine may read it then.
type event struct {
	Frame      uint64   `json:"frame"`
	Name       string   `json:"name"`
	Payload    string   `json:"payload"`
	By         string   `json:"by"`
	Heard      []string `json:"heard"`
	HeardCount int      `json:"heardCount"`
}

func newEvents(w *world.World, p *pilot.Pilot) *events {
	ev := &events{w: w, store: bridge.Of(w).Store(), pilot: p, open: map[int]*event{}}
	var unhear, unfollow func()
	ev.duty = pilot.Duty{
		Span:   span,
		Start:  func() { unhear, unfollow = p.World.Overhear(ev.emitted), p.World.Follow(ev.passed) },
		Stop:   func() { unhear(); unfollow() },
		Begins: ev.begins,
	}
	return ev
}

func (ev *events) begins() {
	now := ev.pilot.Now()
	for _, t := range ev.taps {
		if t.room = mostEvents; now > t.until {
			t.until = 0
		}
	}
}

// passes reports whether a name has one of the words, if there are any, and none of those with a minus.
func (t *tap) passes(name string) bool {
	name = strings.ToLower(name)
	asked, found := false, false
	for _, word := range t.words {
		if unwanted, minus := strings.CutPrefix(word, "-"); !minus {
			asked, found = true, found || strings.Contains(name, word)
		} else if unwanted != "" && strings.Contains(name, unwanted) {
			return false
		}
	}
	return found || !asked
}

func (ev *events) emitted(name string, payload any) {
	var e *event
	for _, t := range ev.taps {
		if t.until == 0 || ev.pilot.World.LookingAhead() || !t.passes(name) {
			continue
		}
		if t.seq++; t.room == 0 {
			continue
		}
		if e == nil {
			e = &event{Frame: ev.w.Frame(), Name: field.Cut(name, longestText), Payload: ev.describe(payload), By: ev.pilot.World.Running().String(), Heard: []string{}}
		}
		t.room--
		t.ring.Add(numbered{t.seq, e})
	}
	ev.open[ev.store.Runtime().Emits] = e
}

func (ev *events) describe(payload any) string {
	switch payload.(type) {
	case nil:
		return ""
	case error:
		return field.Cut(fmt.Sprint(payload), longestText)
	}
	return field.Cut(field.Text(ev.store, reflect.ValueOf(payload)), longestText)
}

func (ev *events) passed(_, called bridge.Code) {
	if called.Kind != bridge.Listener {
		return
	}
	if e := ev.open[ev.store.Runtime().Emits]; e != nil {
		if e.HeardCount++; len(e.Heard) < mostHearers {
			e.Heard = append(e.Heard, cmp.Or(called.Owner, "the world"))
		}
	}
}

// tap returns that of a filter. A new one begins with what passes of the last that was asked for.
func (ev *events) tap(filter string) *tap {
	if i := slices.IndexFunc(ev.taps, func(t *tap) bool { return t.filter == filter }); i >= 0 {
		t := ev.taps[i]
		ev.taps = append(slices.Delete(ev.taps, i, i+1), t)
		return t
	}
	t := &tap{filter: filter, words: strings.Fields(strings.ToLower(filter)), ring: ring.Of[numbered]{Size: mostEvents}}
	if len(ev.taps) > 0 {
		for _, old := range ev.taps[len(ev.taps)-1].ring.Last(mostEvents) {
			if t.passes(old.Name) {
				t.seq++
				t.ring.Add(numbered{t.seq, old.event})
			}
		}
	}
	if len(ev.taps) == mostTaps {
		ev.taps = slices.Delete(ev.taps, 0, 1)
	}
	ev.taps = append(ev.taps, t)
	return t
}

func (ev *events) get(r *serve.Request) (any, error) {
	since, errSince := r.Int("since", 0, 0, math.MaxInt)
	limit, errLimit := r.Int("limit", 200, 1, mostEvents)
	if err := cmp.Or(errSince, errLimit); err != nil {
		return nil, err
	}
	filter := r.Query.Get("filter")
	if len(filter) > longestFilter {
		return nil, serve.FieldErrorf("filter", "the filter has %d bytes; give at most %d", len(filter), longestFilter)
	}
	ev.pilot.Keep(&ev.duty)
	t := ev.tap(filter)
	if t.until, t.room = ev.pilot.Now()+span, mostEvents; since > t.seq { // it is that of another tap
		since = 0
	}
	found := slices.DeleteFunc(t.ring.Last(limit), func(e numbered) bool { return e.Seq <= since })
	return struct {
		Next    int        `json:"next"`
		Dropped int        `json:"dropped"`
		Events  []numbered `json:"events"`
	}{t.seq, t.seq - since - len(found), found}, nil
}
