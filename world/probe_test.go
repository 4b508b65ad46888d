package world_test

import (
	"bytes"
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type (
	hull   struct{ points int }
	shield struct{}
)

const frame = 1.0 / 60

var (
	hulls   = entity.Query{Required: entity.Types(hull{})}
	shields = entity.Query{Required: entity.Types(shield{})}
	ping    = eventbus.NewTopic[int]("test.ping")
)

// trace is what happened, in order.
type trace []string

func (tr *trace) add(format string, args ...any) { *tr = append(*tr, fmt.Sprintf(format, args...)) }

// take returns what has happened since the last take.
func (tr *trace) take() []string {
	taken := *tr
	*tr = nil
	return taken
}

// probe returns a system that writes its life and its OnUpdate to the trace.
func (tr *trace) probe(name string, opts ...world.SystemOption) *probe {
	return &probe{name: name, trace: tr, query: hulls, options: opts}
}

// probe is a system whose hooks a test fills in.
type probe struct {
	system.Base
	name    string
	trace   *trace
	query   entity.Query
	options []world.SystemOption

	init                          func() error
	update, reconfigure, shutdown func()
	added, removed                func(entity.Entity)
}

func (p *probe) Query() entity.Query { return p.query }

func (p *probe) Options() []world.SystemOption {
	return append([]world.SystemOption{world.Named(p.name)}, p.options...)
}

func (p *probe) OnInitialize() error {
	p.trace.add("%s init", p.name)
	if p.init == nil {
		return nil
	}
	return p.init()
}

func (p *probe) OnUpdate(float64) { p.run("update", p.update) }
func (p *probe) OnReconfigure()   { p.run("reconfigure", p.reconfigure) }
func (p *probe) OnShutdown()      { p.run("shutdown", p.shutdown) }

func (p *probe) OnEntityAdded(e entity.Entity)   { p.hear("added", p.added, e) }
func (p *probe) OnEntityRemoved(e entity.Entity) { p.hear("removed", p.removed, e) }

func (p *probe) run(hook string, fn func()) {
	p.trace.add("%s %s", p.name, hook)
	if fn != nil {
		fn()
	}
}

func (p *probe) hear(hook string, fn func(entity.Entity), e entity.Entity) {
	p.trace.add("%s %s %v", p.name, hook, p.Cause())
	if fn != nil {
		fn(e)
	}
}

// every returns a system that calls fn in one phase.
func every(name string, phase world.Phase, fn func(dt float64), opts ...world.SystemOption) world.System {
	return system.Func(name, func(s *system.Setup) error { s.On(phase, fn); return nil }, opts...)
}

type adder interface {
	AddSystem(world.System, ...world.SystemOption) error
}

func add(t *testing.T, w adder, systems ...world.System) {
	t.Helper()
	for _, sys := range systems {
		require.NoError(t, w.AddSystem(sys))
	}
}

// captureLog collects what the default logger of log/slog writes.
func captureLog(t *testing.T) *bytes.Buffer {
	out, before := new(bytes.Buffer), log.Writer()
	log.SetOutput(out)
	t.Cleanup(func() { log.SetOutput(before) })
	return out
}
