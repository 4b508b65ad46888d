// Package system is where a game's behaviour goes. A system embeds [Base], says
// which entities it wants, and writes the hooks it needs:
//
//	type Movement struct{ system.Base }
//
//	func (*Movement) Query() entity.Query {
//		return entity.Query{Required: entity.Types(Position{}, Velocity{})}
//	}
//
//	func (s *Movement) OnUpdate(dt float64) {
//		for pos, vel := range entity.Each2[Position, Velocity](s.Entities()) {
//			pos.X += vel.X * dt
//		}
//	}
//
// Add it with w.AddSystem(&Movement{}). [Func] and [ForEach] make a system without
// a type, and [Aspect] makes one that runs hooks written on a component. All go
// through the same schedule.
//
// The stock plugins are in the packages below this one:
//   - transform places entities, and render shows them, models and a HUD too.
//   - input names actions, and stats shows where the time goes.
//   - physics2d moves rigid bodies, and wasm runs mods and scripts.
package system
