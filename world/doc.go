// Package world runs a game: it holds the entities and systems, and plays frames.
//
//	w := world.New(world.WithRenderer(r))
//	defer w.Close()
//	if err := w.AddSystem(&Movement{}); err != nil {
//		return err
//	}
//	w.Spawn(Position{}, Velocity{X: 1})
//	return w.Run(ctx)
//
// By task:
//   - Entities: [World.Spawn], [World.SpawnMany], [World.Find], [World.Track].
//   - Systems: [World.AddSystem], [SystemOption], [SystemOf], [World.Reconfigure].
//   - Frames: [World.Update], [World.Run], [World.Close].
//   - Time: [World.Pause], [World.SetTimeScale], [Timer], [World.Rand].
//   - Input: [World.Input], and system/input for named actions.
//   - The cursor, the full screen, typing and the clipboard: [World.Window].
//   - Events: [World.Events], [World.EventsOf], [EntityCreated] and its kin.
//   - Structure: [Scene], [World.SwitchScene], [Plugin], [World.Use], [Provide], [Service].
//   - Files: world/scenefile for levels, world/save for saved games.
//   - Going back in time: world/rewind, and [World.Simulate].
//   - Tests: world/worldtest, and world/replay to record a real play.
//   - Trouble: [Error], [WithErrorHandler], [World.Stats].
//
// A world belongs to one goroutine; only [World.Quit] is safe from others. Worlds
// share nothing, so many may run at once.
//
// # Ownership
//
// The set-up functions are [Plugin].Mount, [Scene].Enter and a system's
// OnInitialize. Subscriptions, sets and services that one of them asks the world
// for end with its plugin, scene or system, and [World.Cleanup] ties anything else to it.
package world
