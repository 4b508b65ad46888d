package game

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/art"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func newWorld(t *testing.T, systems ...world.System) *worldtest.World {
	return worldtest.Config{
		Mock:    []mock.Option{mock.WithFS(art.Files)},
		Plugins: []world.Plugin{audio.Plugin(audio.WithDevice(nil)), Plugin()},
	}.New(t, systems...)
}

// yard is a flat floor, 60 across, with the hero in its middle. Each of its frames is also checked
// for state that a rewind would miss.
type yard struct {
	*worldtest.World
	hero entity.Entity
}

var home = mgl64.Vec3{25, 0, 25}

func walker(model string) *entity.Prefab {
	return entity.NewPrefab(
		transform.Transform{}, render.Model{Path: model}, render.Animator{}, physics3d.Character{},
		physics3d.Collider{Shape: physics3d.Capsule, Diameter: 0.6, Height: 1.6, Offset: up.Mul(0.8)},
	)
}

func newYard(t *testing.T, rule world.System) yard {
	w := newWorld(t, rule)
	w.Spawn(transform.At(0, -0.5, 0), physics3d.Collider{Width: 60, Height: 1, Depth: 60})
	hero := w.Spawn(walker("hero.glb"), Hero{Home: home})
	require.NoError(t, hero.SetName("Hero"))
	require.NoError(t, w.Spawn().SetName("Notice"))
	worldtest.CheckRewind(t, w.World)
	w.Step(2)
	return yard{w, hero}
}

func (y yard) state() Hero { return *entity.Get[Hero](y.hero) }

// visit puts the hero somewhere for a moment.
func (y yard) visit(x, z float64) {
	transform.Teleport(y.hero, mgl64.Vec3{x, 0, z})
	y.Step(2)
}

func notice(w *worldtest.World) string { return entity.Get[render.Text](w.Find("Notice")).Text }

func mixerOf(t *testing.T, w *worldtest.World) *audio.Mixer {
	mixer, err := world.Service[*audio.Mixer](w.World)
	require.NoError(t, err)
	return mixer
}

func playing(e entity.Entity, clip string) bool { return entity.Get[render.Animator](e).Playing(clip) }
