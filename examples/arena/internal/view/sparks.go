package view

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/world"
)

// SpawnSparks makes the one emitter that serves a scene. Each burst brings its own speed and colour.
func SpawnSparks(w *world.World) {
	w.Spawn(entity.Tag("sparks"), particles.Emitter{
		Life: 0.6, LifeJitter: 0.4, Shape: particles.Disc, Outward: true, Spread: 0.3, SpeedJitter: 0.5, Drag: 3.5,
		Size: []float64{0.25, 0}, Stretch: 0.08, Additive: true,
	})
}

// Sparks throws sparks for hits, deaths, pickups and dashes.
type Sparks struct {
	system.Base
	dashing *entity.Set
}

// Query selects the emitter.
func (*Sparks) Query() entity.Query { return entity.Query{Tags: []string{"sparks"}} }

// OnInitialize listens for all that sparks.
func (s *Sparks) OnInitialize() error {
	s.dashing = s.Track(game.With(game.Dash{}))
	game.Damaged.On(s.Events(), func(blow game.Blow) { s.burst(blow.Target, 4, 0.8) })
	game.Collected.On(s.Events(), func(got game.Collection) { s.burst(got.By, 6, 0.6) })
	game.Died.On(s.Events(), func(death game.Death) {
		if death.Player {
			s.burst(death.Victim, 150, 2)
		} else {
			s.burst(death.Victim, 16+death.Enemy.Points/2, 1.1)
		}
	})
	return nil
}

// burst throws sparks from an entity, in its colour.
func (s *Sparks) burst(from entity.ID, count int, force float64) {
	source := s.World().Entity(from)
	if tint := entity.Get[game.Tint](source); tint != nil {
		glow := tint.Color.Lerp(renderer.White, 0.2).Times(5)
		particles.Emit(s.Entities().First(), particles.Burst{Count: count, Position: game.Position(source), Speed: 8 * force, Tint: glow})
	}
}

// OnFixedUpdate leaves a trail behind a dash.
func (s *Sparks) OnFixedUpdate(float64) {
	for e := range s.dashing.All() {
		s.burst(e.ID(), 3, 0.2)
	}
}
