package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	sparkDrag = 3.5
	// idle tags the sparks that are in the pool.
	idle = "spark.idle"
)

// Spark is one particle of the pool. Sparks are never spawned or destroyed in play,
// only lent out and taken back.
type Spark struct {
	// Launch is the velocity that it always starts with, at a force of 1.
	Launch   mgl64.Vec3
	Velocity mgl64.Vec3
	Life     world.Timer
}

// SpawnSparkPool makes all the sparks that a scene can show at once. Their random
// numbers are drawn here, so that no later effect takes one from the rules.
func SpawnSparkPool(w *world.World, size int) {
	prefab := entity.NewPrefab(
		Spark{}, transform.Transform{}, entity.Tag(idle),
		render.Mesh{Width: 0.11, Height: 0.11, Depth: 0.5, Hidden: true, NoShadow: true},
	)
	random := w.Rand()
	w.SpawnMany(size, prefab, func(_ int, e entity.Entity) {
		spark := entity.Get[Spark](e)
		spark.Launch = game.Around(2*math.Pi*random.Float64(), 4+8*random.Float64()).Add(game.Up.Mul(4 * random.Float64()))
		spark.Life.Duration = 0.35 + 0.45*random.Float64()
	})
}

// Sparks shares the pool out among hits, deaths, pickups and dashes. When the pool
// is empty, effects get fewer sparks.
type Sparks struct {
	system.Base
	pool, dashing *entity.Set
}

// Query selects the sparks in flight.
func (*Sparks) Query() entity.Query {
	return entity.Query{Required: entity.Types(Spark{}, transform.Transform{}), ExcludedTags: []string{idle}}
}

// OnInitialize tracks the pool, and listens for all that sparks.
func (s *Sparks) OnInitialize() error {
	s.pool = s.Track(entity.Query{Required: entity.Types(Spark{}), Tags: []string{idle}})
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
	tint := entity.Get[game.Tint](source)
	if tint == nil {
		return
	}
	for i := range min(count, s.pool.Len()) {
		e := s.pool.First()
		e.RemoveTag(idle)

		spark := entity.Get[Spark](e)
		spark.Velocity = spark.Launch.Mul(force)
		spark.Life.Reset()
		place := entity.Add(e, transform.Transform{Position: game.Position(source)})
		place.Face(spark.Velocity)
		mesh := entity.Get[render.Mesh](e)
		mesh.Hidden, mesh.Material = false, game.Bright(tint.Color.Lerp(renderer.White, 0.25*float64(i%3)))
	}
}

// OnFixedUpdate leaves a trail behind a dash.
func (s *Sparks) OnFixedUpdate(float64) {
	for e := range s.dashing.All() {
		s.burst(e.ID(), 3, 0.2)
	}
}

// OnUpdate moves the sparks, and returns the spent ones to the pool.
func (s *Sparks) OnUpdate(dt float64) {
	for e, spark := range entity.Each[Spark](s.Entities()) {
		if spark.Life.Tick(dt) > 0 {
			entity.Get[render.Mesh](e).Hidden = true
			e.AddTag(idle)
			continue
		}
		spark.Velocity = game.Ease(spark.Velocity, mgl64.Vec3{}, sparkDrag*dt)
		place := entity.Get[transform.Transform](e)
		place.Translate(spark.Velocity.Mul(dt))
		place.SetScale(1 - spark.Life.Progress())
	}
}
