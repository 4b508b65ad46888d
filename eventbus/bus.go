package eventbus

import (
	"github.com/orrery-ecs/orrery/internal/core/dispatch"
	"github.com/orrery-ecs/orrery/internal/core/errlog"
	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// Bus carries events to listeners. The buses that a world hands out, to systems
// and for entities, all carry the same events. They differ only in when their
// subscriptions end.
type Bus dispatch.View

// Errors that a bus reports, for errors.Is.
var (
	// ErrEndlessChain means that emits went 1,000 deep, one inside another. All
	// emits are then dropped until the outermost listener returns. It is reported
	// once for the emit that began the chain.
	ErrEndlessChain = dispatch.ErrEndlessChain
	// ErrPayloadType means that a topic's listener was passed over because the
	// payload did not have its type.
	ErrPayloadType = dispatch.ErrPayloadType
)

// Option configures [New].
type Option func(*config)

type config struct{ report func(error) }

// WithErrorHandler sends the bus's errors, such as a listener's panic, to handle
// in place of log/slog. What goes wrong inside handle is logged.
func WithErrorHandler(handle func(error)) Option { return func(c *config) { c.report = handle } }

// New returns a bus that stands alone. A world has its own, World.Events.
func New(opts ...Option) *Bus {
	var c config
	for _, opt := range opts {
		opt(&c)
	}
	var sink errlog.Sink
	rt := scope.NewRuntime(nil)
	rt.Report = func(err error) {
		if !sink.Hand(rt, c.report, err) {
			sink.Error(err)
		}
	}
	return (*Bus)(dispatch.New(rt).View(rt.Root))
}

// On calls fn for each event of that name, until off is called.
func (b *Bus) On(name string, fn func(data any)) (off func()) {
	return (*dispatch.View)(b).On(name, fn)
}

// OnMatch calls fn for each event whose name fits pattern, until off is called.
// A * stands for any text, dots too: "*" is every event, and "entity.*" all that
// begin with "entity.".
func (b *Bus) OnMatch(pattern string, fn func(name string, data any)) (off func()) {
	return (*dispatch.View)(b).OnMatch(pattern, fn)
}

// Emit calls the listeners of name now. Those of a [Topic] need data to have its
// type; nil will do for a type that can be nil or is empty.
func (b *Bus) Emit(name string, data any) { (*dispatch.View)(b).Emit(name, data) }

// Flush emits what has been posted, in order. What its listeners post waits for
// the next Flush. A world flushes at the start of each frame.
func (b *Bus) Flush() { (*dispatch.View)(b).Flush() }
