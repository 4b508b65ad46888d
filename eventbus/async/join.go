package async

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/asaskevich/EventBus"

	"github.com/orrery-ecs/orrery/internal/core/dispatch"
)

// Join carries the events of these names both ways between the game's bus and an
// application's, until leave or [Bus.Close] is called. What the game emits is
// published to app from a's goroutine. What app publishes is posted to the game,
// for its next flush. No event returns to the bus that it came from.
//
// A payload is Publish's one argument. No argument stands for a payload of nil or
// struct{}{}, and several for a []any, of which only the first may be nil.
//
// Join fails, and joins nothing, if a is closed or one of the names already joins
// the game to app. EventBus holds its lock while its synchronous handlers run, so
// do not call Join or close the game from one of those; post an event instead.
func (a *Bus) Join(app EventBus.Bus, names ...string) (leave func(), err error) {
	switch {
	case app == nil || !reflect.ValueOf(app).Comparable():
		return nil, fmt.Errorf("async: Join got %T; pass a pointer to a bus, such as EventBus.New()", app)
	case len(names) == 0:
		return nil, errors.New("async: Join got no names; list the events to carry")
	}
	var leaves []func()
	leave = sync.OnceFunc(func() {
		for _, leave := range leaves {
			leave()
		}
	})
	for _, name := range names {
		one, err := a.join(app, name)
		if err != nil {
			leave()
			return nil, fmt.Errorf("async: joining %q: %w", name, err)
		}
		leaves = append(leaves, one)
	}
	return leave, nil
}

// route is what a link joins. Two links on one route would hand each other's
// events round for ever, even if they belong to different Buses.
type route struct {
	game dispatch.View // without an owner
	app  EventBus.Bus
	name string
}

// routes maps each route in use to its *link.
var routes sync.Map

// link carries one name both ways.
type link struct {
	route
	bus        *Bus
	left       atomic.Bool
	publishing atomic.Bool

	mu      sync.Mutex
	inbound []any // posted to the game, and not yet heard there
}

func (a *Bus) join(app EventBus.Bus, name string) (leave func(), err error) {
	l := &link{route: route{*(*dispatch.View)(a.game).For(nil), app, name}, bus: a}
	if _, taken := routes.LoadOrStore(l.route, l); taken {
		return nil, errors.New("it already joins these two buses")
	}
	off := a.subscribe(func(s *subscription) func() {
		return a.game.On(name, func(data any) {
			if !l.cameFromApp(data) {
				s.queue(name, func() { l.publish(data) })
			}
		})
	})
	release := func() {
		l.left.Store(true)
		off()
		routes.CompareAndDelete(l.route, l)
	}
	unsubscribe, err := subscribeApart(app, name, l.receive)
	if err != nil {
		release()
		return nil, err
	}
	end := func() {
		release()
		unsubscribe()
	}
	early := a.worker.atEnd(call{name: name, fn: end})
	if early == nil {
		end()
		return nil, errors.New("the async bus is closed")
	}
	// Unsubscribing needs app's lock, which a frame must not wait for.
	return func() { release(); early() }, nil
}

// publish carries an event from the game to the application.
func (l *link) publish(data any) {
	l.publishing.Store(true)
	defer l.publishing.Store(false)
	switch data := data.(type) {
	case nil, struct{}:
		l.app.Publish(l.name)
	case []any:
		l.app.Publish(l.name, data...)
	default:
		l.app.Publish(l.name, data)
	}
}

// receive carries an event from the application to the game.
func (l *link) receive(args []any) {
	if l.left.Load() || l.publishing.Load() && l.bus.worker.isCaller() {
		return
	}
	var data any
	if len(args) > 0 {
		// EventBus gives a variadic handler a nil []any in place of a nil.
		if list, ok := args[0].([]any); ok && list == nil {
			args[0] = nil
		}
		if data = args; len(args) == 1 {
			data = args[0]
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inbound = append(l.inbound, data)
	dispatch.Post((*dispatch.View)(l.bus.game), dispatch.NewName(l.name), data)
}

// cameFromApp reports whether data is an event that receive posted, and ticks it
// off. If the game emits an equal one first, the two change places, and the
// application still hears exactly one.
func (l *link) cameFromApp(data any) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.IndexFunc(l.inbound, func(in any) bool { return alike(in, data) })
	if i < 0 {
		return false
	}
	copy(l.inbound[1:], l.inbound[:i]) // i is nearly always 0
	l.inbound[0], l.inbound = nil, l.inbound[1:]
	return true
}

// alike is reflect.DeepEqual, but a value with a NaN or a function in it is like itself.
func alike(a, b any) bool {
	return reflect.DeepEqual(a, b) || !reflect.DeepEqual(a, a) && fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b)
}

// handlerTypes holds function types that no handler has at present:
// func(...any) [n]struct{}, each with its own n.
var (
	handlerCount atomic.Int64
	handlerTypes = sync.Pool{New: func() any {
		mark := reflect.ArrayOf(int(handlerCount.Add(1)), reflect.TypeFor[struct{}]())
		return reflect.FuncOf([]reflect.Type{reflect.TypeFor[[]any]()}, []reflect.Type{mark}, true)
	}}
)

// subscribeApart subscribes fn such that unsubscribing removes no other handler.
// EventBus knows a handler by its type and its code, and closures share their
// code, so each handler gets a type of its own.
func subscribeApart(app EventBus.Bus, name string, fn func(args []any)) (unsubscribe func(), err error) {
	t := handlerTypes.Get().(reflect.Type)
	result := []reflect.Value{reflect.Zero(t.Out(0))}
	handler := reflect.MakeFunc(t, func(in []reflect.Value) []reflect.Value {
		fn(in[0].Interface().([]any))
		return result
	}).Interface()
	if err := app.Subscribe(name, handler); err != nil {
		return nil, err
	}
	return func() {
		if app.Unsubscribe(name, handler) == nil { // else it is gone already
			handlerTypes.Put(t)
		}
	}, nil
}
