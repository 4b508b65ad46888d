// Package eventbus lets systems talk without knowing of each other.
//
//	var Scored = eventbus.NewTopic[int]("game.scored")
//
//	bus := eventbus.New() // in a system, s.Events()
//	off := Scored.On(bus, func(points int) { fmt.Println(points) })
//	Scored.Emit(bus, 10)
//	off()
//
// An emit calls its listeners at once, in the order they subscribed. A listener
// may emit, subscribe and unsubscribe: one added during an emit waits for the
// next, and one removed is not called. A listener's panic is reported, and the
// others still run.
//
// A [Topic] is a name with a payload type, and allocates nothing to emit.
// [Bus.On] and [Bus.Emit] reach the same listeners by name alone, and
// [Bus.OnMatch] by pattern.
//
// A bus belongs to one goroutine; only [Topic.Post] is safe from others. For
// listeners that run off that goroutine, see eventbus/async.
package eventbus
