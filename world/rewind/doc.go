// Package rewind takes a world back in time: for undo, kill-cams, rollback netcode and planning ahead.
//
//	checkpoint, err := rewind.Take(w, nil)
//	...
//	err = rewind.Restore(w, checkpoint)
//
// A restore happens in place. Handles and pointers stay good, hooks run only for what has joined or
// left, and nothing needs registering. State outside components is included by save.Keep.
//
//   - One moment: [Take], [Restore].
//   - The last frames: [NewHistory], [History.Seek], [History.Back], [History.Pause].
//   - Netcode: [History.Rollback], [Checksum], [world.World.Repeating].
//   - Planning: [Ahead], [world.World.Simulate].
//   - Where two runs part: [Diff].
//
// All of it happens between frames, on the world's goroutine. A call from a system, hook or listener
// returns nil and waits for the end of the frame, after any change of scene; the world then reports
// its error. [Between] runs your own code there.
package rewind
