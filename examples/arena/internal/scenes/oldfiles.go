package scenes

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

// The components that only old saves have. Of those with no fields, nothing is read.
type (
	oldReadout   struct{}
	oldGauge     struct{}
	oldNotice    struct{}
	oldFlash     struct{}
	oldStarfield struct{}
	oldSpark     struct {
		Launch, Velocity mgl64.Vec3
		Life             world.Timer
	}
	oldShockwave struct {
		Size  float64
		Timer world.Timer
	}
	oldSpin struct {
		Axis  mgl64.Vec3
		Speed float64
	}
)

func registerOld(s *entity.Store) error {
	return errors.Join(
		entity.Register(s, "Readout", oldReadout{}, entity.Transient()),
		entity.Register(s, "Gauge", oldGauge{}, entity.Transient()),
		entity.Register(s, "Notice", oldNotice{}, entity.Transient()),
		entity.Register(s, "Flash", oldFlash{}, entity.Transient()),
		entity.Register(s, "Starfield", oldStarfield{}, entity.Transient()),
		entity.Register(s, "Spark", oldSpark{}),
		entity.Register(s, "Shockwave", oldShockwave{}),
		entity.Register(s, "Spin", oldSpin{}),
	)
}

// retiredSystems do nothing. A load would warn that an old save's are missing.
func retiredSystems() (idle []world.System) {
	for _, name := range []string{"Shockwaves", "Flashes", "Spinning", "Menu: play", "Menu: pause"} {
		idle = append(idle, system.Func(name, func(*system.Setup) error { return nil }))
	}
	return idle
}

// renewOldSaves gives a game that was saved with a pool of sparks today's HUD, effects,
// music and menu. It touches nothing that the rules read.
func renewOldSaves(s *system.Setup) error {
	w := s.World()
	effects := s.Track(entity.Query{AnyOf: entity.Types(oldSpark{}, oldShockwave{})})
	s.On(world.BeforeUpdate, func(float64) {
		if effects.Len() == 0 {
			return
		}
		for e := range w.Entities() {
			if spin := entity.Get[oldSpin](e); spin != nil {
				e.Add(tween.Spin(spin.Axis, spin.Speed))
				entity.Remove[oldSpin](e)
			}
			if hull := entity.Get[render.Mesh](e); hull != nil && !hull.Material.Unlit && entity.Has[game.Health](e.Parent()) {
				hull.Material = game.Neon(hull.Material.Color) // It may be white from a hit.
			}
			if onScreen := entity.Has[render.Text](e) || entity.Has[render.Rect](e); effects.Has(e) || onScreen && !e.Parent().Alive() {
				e.Destroy()
			}
		}
		spawnView(w)
		if w.Scene() == Pause {
			check(w, errors.Join(w.PopScene(), w.PushScene(Pause)))
		}
	})
	return nil
}

// skipOldDraws takes the random numbers that a pool of 400 sparks took, so that a seed,
// and with it an old recording, gives the same game.
func skipOldDraws(w *world.World) {
	for range 400 * 4 {
		w.Rand().Float64()
	}
}
