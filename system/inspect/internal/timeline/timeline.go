// Package timeline has the routes that pause a game, step it, set its speed and take it back in time.
package timeline

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"time"

	"github.com/orrery-ecs/orrery/system/inspect/internal/pilot"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

const (
	defaultBudget = 64 << 20
	mostSteps     = 600
)

// Frame is what the timeline needs of the routes that show a frame.
type Frame interface {
	// ErrorCount returns how many errors have been reported.
	ErrorCount() int
	// KeepSwitches runs fn, and then sets the systems that the inspector has switched as they were.
	KeepSwitches(fn func())
}

type timeline struct {
	w     *world.World
	pilot *pilot.Pilot
	frame Frame

	keeping pilot.Duty
	history *rewind.History // nil while keeping does not run
	budget  int
	off     bool
}

// New returns the routes below /api/time. The history runs from the first request until the pilot's
// lease ends, unless it is switched off.
func New(w *world.World, p *pilot.Pilot, frame Frame) serve.Feature {
	t := &timeline{w: w, pilot: p, frame: frame, budget: defaultBudget}
	t.keeping.Start = func() { t.history, _ = rewind.NewHistory(w, t.budget) } // nil if the world is closed
	t.keeping.Stop = func() {
		if t.history != nil {
			t.history.Close()
			t.history = nil
		}
	}
	return serve.Feature{Routes: []serve.Route{
		{Pattern: "GET /api/time", Handle: t.get},
		{Pattern: "POST /api/time", Handle: t.set},
		{Pattern: "POST /api/time/step", Handle: t.step},
		{Pattern: "POST /api/time/seek", Handle: t.seek},
		{Pattern: "GET /api/time/diff", Handle: t.diff},
	}}
}

func (t *timeline) visit() {
	if t.pilot.Visit(); !t.off {
		t.pilot.Keep(&t.keeping)
	}
}

type status struct {
	Frame   uint64  `json:"frame"`
	Elapsed float64 `json:"elapsed"`
	Paused  bool    `json:"paused"`
	Why     string  `json:"why"`
	Speed   float64 `json:"speed"`
	Steps   int     `json:"steps"`
	Game    struct {
		Paused    bool    `json:"paused"`
		Held      bool    `json:"held"`
		TimeScale float64 `json:"timeScale"`
	} `json:"game"`
	History struct {
		On     bool   `json:"on"`
		Oldest uint64 `json:"oldest"`
		Newest uint64 `json:"newest"`
		Bytes  int    `json:"bytes"`
		Budget int    `json:"budget"`
	} `json:"history"`
	Errors int     `json:"errors"`
	Lease  float64 `json:"lease"`
}

func (t *timeline) status() status {
	w, p := t.w, t.pilot
	s := status{Frame: w.Frame(), Elapsed: w.Elapsed(), Speed: p.Speed, Errors: t.frame.ErrorCount(), Lease: p.Left().Round(time.Second).Seconds()}
	s.Paused, s.Why, s.Steps = p.Paused()
	s.Game.Paused, s.Game.Held, s.Game.TimeScale = w.Paused(), p.World.Held(), w.TimeScale()
	s.History.Oldest, s.History.Newest, s.History.Budget = s.Frame, s.Frame, t.budget
	if h := t.history; h != nil {
		s.History.On, s.History.Bytes = true, h.Bytes()
		s.History.Oldest, s.History.Newest = h.Frames()
	}
	return s
}

func (t *timeline) get(*serve.Request) (any, error) {
	t.visit()
	return t.status(), nil
}

// within refuses a number that is given and out of range.
func within[T int | float64](name string, v *T, least, most T) error {
	if v != nil && (*v < least || *v > most) {
		return serve.FieldErrorf(name, "%s is %v; give a number from %v to %v", name, *v, least, most)
	}
	return nil
}

func (t *timeline) set(r *serve.Request) (any, error) {
	var ask struct {
		Paused  *bool    `json:"paused"`
		Speed   *float64 `json:"speed"`
		History *bool    `json:"history"`
		Budget  *int     `json:"budget"`
		Lease   *float64 `json:"lease"`
	}
	if err := r.Decode(&ask); err != nil {
		return nil, err
	}
	if err := cmp.Or(within("speed", ask.Speed, 0.01, 16), within("budget", ask.Budget, 1<<20, min(4<<30, math.MaxInt)), within("lease", ask.Lease, 0.05, 86400)); err != nil {
		return nil, err
	}
	switch {
	case ask.Paused == nil:
	case *ask.Paused:
		t.pilot.Pause("")
	default:
		t.pilot.Resume()
	}
	if ask.Speed != nil {
		t.pilot.Speed = *ask.Speed
	}
	if ask.History != nil {
		t.off = !*ask.History
	}
	resized := ask.Budget != nil && *ask.Budget != t.budget
	if resized {
		t.budget = *ask.Budget
	}
	if resized || t.off {
		t.pilot.Drop(&t.keeping)
	}
	if t.visit(); ask.Lease != nil {
		t.pilot.SetLease(time.Duration(*ask.Lease * float64(time.Second)))
	}
	return t.status(), nil
}

func (t *timeline) step(r *serve.Request) (any, error) {
	ask := struct {
		Frames int `json:"frames"`
	}{1}
	if err := r.Decode(&ask); err != nil {
		return nil, err
	}
	if err := within("frames", &ask.Frames, 1, mostSteps); err != nil {
		return nil, err
	}
	if t.pilot.World.Held() {
		return nil, serve.Errorf(http.StatusConflict, "a history of the game's own holds it still, so it cannot step")
	}
	t.visit()
	t.pilot.Step(ask.Frames)
	return t.status(), nil
}

var errOff = serve.Errorf(http.StatusConflict, `the history is off; switch it on with {"history": true}`)

func (t *timeline) seek(r *serve.Request) (any, error) {
	var ask struct {
		Frame *uint64 `json:"frame"`
	}
	if err := r.Decode(&ask); err != nil {
		return nil, err
	}
	if ask.Frame == nil {
		return nil, serve.FieldErrorf("frame", `give the frame to go to, as in {"frame": 120}`)
	}
	if t.visit(); t.history == nil {
		return nil, errOff
	}
	var err error
	oldest, newest := t.history.Frames()
	t.frame.KeepSwitches(func() { err = t.history.Seek(min(max(*ask.Frame, oldest), newest)) })
	if err != nil {
		return nil, refusal(err)
	}
	t.pilot.Resume() // the reason for an earlier pause is of another frame
	t.pilot.Pause("")
	return t.status(), nil
}

func refusal(err error) error {
	if errors.Is(err, rewind.ErrNotKept) {
		return serve.Errorf(http.StatusNotFound, "%v", err)
	}
	return serve.Errorf(http.StatusConflict, "%v", err)
}
