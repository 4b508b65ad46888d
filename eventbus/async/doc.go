// Package async runs listeners off the game goroutine, for work that a frame
// should not wait for, such as a log or a network call.
//
//	a := async.New(w.Events())
//	async.On(a, Scored, func(points int) { fmt.Fprintln(file, points) })
//	// ... play ...
//	a.Close() // now the file has every line
//
// The listeners of one [Bus] share one goroutine. They run one at a time, in the
// order in which ordinary listeners in their place would have, so they need no
// lock against each other. They must not touch the world, and answer it with
// [eventbus.Topic.Post]. Payloads are not deep-copied: send values and entity
// IDs, not pointers to components.
//
// # Slow listeners
//
// An emit only queues a call. A listener that is slower than the game falls
// behind, and holds up the others of its Bus, but never a frame. While 65,536
// calls are waiting (see [WithBacklog]) new ones are dropped, and [ErrBacklog] is
// reported. Give a slow listener a Bus of its own.
//
// # Errors
//
// A listener's panic is recovered, and the others still run. Errors reach the
// game bus's error handler on the game goroutine, at the next flush or in
// [Bus.Close].
//
// # Goroutines
//
// Call this package, and the functions that it returns, from the game goroutine
// or from a listener of the same Bus. What a listener subscribes starts at the
// game bus's next flush, ahead of anything that it posts afterwards.
//
// Delivery is by github.com/asaskevich/EventBus, and [Bus.Join] connects a game to
// an application's own bus of that kind.
package async
