package frame

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/system/inspect/internal/pilot"
	"github.com/orrery-ecs/orrery/system/inspect/internal/ring"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

const mostTimings = 240

type systems struct {
	w        *world.World
	pilot    *pilot.Pilot
	duty     pilot.Duty
	timings  ring.Of[timing]
	switched map[string]bool // by name, what the inspector has set
}

// timing is the reading after one frame. It is never changed, so another goroutine may read it.
type timing struct {
	frame uint64
	world.Stats
}

func newSystems(w *world.World, p *pilot.Pilot) *systems {
	s := &systems{w: w, pilot: p, timings: ring.Of[timing]{Size: mostTimings}, switched: map[string]bool{}}
	var unwatch func()
	s.duty = pilot.Duty{Span: span, Start: func() { unwatch = w.WatchStats() }, Stop: func() { unwatch() }}
	s.duty.Played = func() {
		if !w.Simulating() { // such a frame is not timed
			s.timings.Add(timing{w.Frame(), w.Stats()})
		}
	}
	return s
}

type systemsReply struct {
	FPS          float64     `json:"fps"`
	Entities     int         `json:"entities"`
	Sets         int         `json:"sets"`
	Listeners    int         `json:"listeners"`
	DroppedSteps uint64      `json:"droppedSteps"`
	Frames       []uint64    `json:"frames"`
	FrameMS      []float64   `json:"frameMs"`
	Total        int         `json:"total"`
	Systems      []systemRow `json:"systems"`
}

type systemRow struct {
	Name       string     `json:"name"`
	Enabled    bool       `json:"enabled"`
	Unpausable bool       `json:"unpausable"`
	Scene      string     `json:"scene"`
	Entities   int        `json:"entities"`
	Phases     []phaseRow `json:"phases"`
}

type phaseRow struct {
	Phase string    `json:"phase"`
	Mean  float64   `json:"mean"`
	Max   float64   `json:"max"`
	MS    []float64 `json:"ms"`

	phase world.Phase
}

func (s *systems) get(r *serve.Request) (any, error) {
	samples, errSamples := r.Int("samples", mostTimings/2, 0, mostTimings)
	offset, errOffset := r.Int("offset", 0, 0, math.MaxInt32)
	limit, errLimit := r.Int("limit", 200, 1, 500)
	if err := cmp.Or(errSamples, errOffset, errLimit); err != nil {
		return nil, err
	}
	s.pilot.Keep(&s.duty)
	now, roles := s.w.Stats(), s.pilot.World.Roles()
	timings := s.timings.Last(cmp.Or(samples, mostTimings/2))
	if last := s.timings.Newest(); now.FPS == 0 && last != nil { // the timing has just begun again
		now.FPS = last.FPS
	}
	return serve.Later(func() (any, error) {
		reply := systemsReply{
			FPS: now.FPS, Entities: now.Entities, Sets: now.Sets, Listeners: now.Listeners, DroppedSteps: now.DroppedSteps,
			Frames: []uint64{}, FrameMS: []float64{}, Total: len(roles), Systems: []systemRow{},
		}
		for i := offset; i < len(roles) && i-offset < limit; i++ {
			reply.Systems = append(reply.Systems, rowOf(roles[i], now.Systems[i]))
		}
		reply.addTimes(timings, samples > 0)
		return reply, nil
	}), nil
}

func rowOf(role bridge.Role, stats world.SystemStats) systemRow {
	row := systemRow{role.Name, stats.Enabled, role.Unpausable, role.Scene, stats.Entities, []phaseRow{}}
	for phase := world.BeforeUpdate; phase <= world.Render; phase++ {
		if role.Phases&(1<<phase) != 0 {
			row.Phases = append(row.Phases, phaseRow{Phase: phase.String(), MS: []float64{}, phase: phase})
		}
	}
	return row
}

// addTimes gives each system its times. In a frame that it was not part of, they are 0.
func (reply *systemsReply) addTimes(timings []timing, series bool) {
	byName := map[string]world.SystemStats{}
	for _, t := range timings {
		if series {
			reply.Frames, reply.FrameMS = append(reply.Frames, t.frame), append(reply.FrameMS, milliseconds(t.FrameTime))
		}
		clear(byName)
		for _, sys := range t.Systems {
			byName[sys.Name] = sys
		}
		for _, row := range reply.Systems {
			for i := range row.Phases {
				p := &row.Phases[i]
				ms := milliseconds(byName[row.Name].Time(p.phase))
				if p.Mean, p.Max = p.Mean+ms/float64(len(timings)), max(p.Max, ms); series {
					p.MS = append(p.MS, ms)
				}
			}
		}
	}
}

// milliseconds rounds to a tenth of a microsecond, which keeps the reply short.
func milliseconds(d time.Duration) float64 { return math.Round(float64(d)/100) / 1e4 }

func (s *systems) set(r *serve.Request) (any, error) {
	var ask struct {
		Name    string `json:"name"`
		Enabled *bool  `json:"enabled"`
	}
	if err := r.Decode(&ask); err != nil {
		return nil, err
	}
	if ask.Enabled == nil {
		return nil, serve.FieldErrorf("enabled", "give enabled, true or false")
	}
	if !s.w.SetSystemEnabled(s.w.System(ask.Name), *ask.Enabled) {
		return nil, &serve.Error{Status: http.StatusNotFound, Message: fmt.Sprintf("there is no system %q", ask.Name), Field: "name"}
	}
	s.switched[ask.Name] = *ask.Enabled
	return ask, nil
}
