package physics3d_test

import (
	"bytes"
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type vec = mgl64.Vec3

var (
	cube     = physics3d.Collider{Width: 1, Height: 1, Depth: 1}
	ball     = physics3d.Collider{Shape: physics3d.Sphere, Diameter: 1}
	zone     = physics3d.Collider{Width: 4, Height: 4, Depth: 4, Sensor: true}
	asDrawn  = physics3d.Collider{Shape: physics3d.Triangles}
	anything = physics3d.Filter{}

	// tent is a pyramid with no floor.
	tent = &renderer.Geometry{
		Positions: [][3]float32{{0, 1, 0}, {-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1},
	}
)

// lab is a world with the plugin and the renderer's, and a log of its events.
type lab struct {
	*worldtest.World
	*physics3d.Space
	t   *testing.T
	log []string
}

func newLab(t *testing.T, opts ...physics3d.Option) *lab {
	files := fstest.MapFS{
		"slider.glb": {Data: modelmaker.Slider().GLB()}, "banner.glb": {Data: modelmaker.Banner().GLB()},
		"torn.glb": {Data: []byte("glTF")},
	}
	l := &lab{t: t, World: worldtest.Config{
		Plugins: []world.Plugin{physics3d.Plugin(opts...), render.Plugin()}, Mock: []mock.Option{mock.WithFS(files)},
	}.New(t)}
	var err error
	l.Space, err = world.Service[*physics3d.Space](l.World.World)
	require.NoError(t, err)
	physics3d.OverlapBegan.On(l.Events(), func(o physics3d.Overlap) { l.log = append(l.log, fmt.Sprint("enter ", o)) })
	physics3d.OverlapEnded.On(l.Events(), func(o physics3d.Overlap) { l.log = append(l.log, fmt.Sprint("leave ", o)) })
	return l
}

func event(what string, sensor, other entity.Entity) string {
	return fmt.Sprint(what, " ", physics3d.Overlap{Sensor: sensor.ID(), Other: other.ID()})
}

// heard plays a frame, and returns the events since the last call.
func (l *lab) heard() (log []string) {
	l.Step(1)
	log, l.log = l.log, nil
	return log
}

// below returns what a ray meets on its way down from far above x, z.
func (l *lab) below(x, z float64) physics3d.Hit {
	hit, _ := l.Raycast(vec{x, 100, z}, vec{x, -100, z}, anything)
	return hit
}

func (l *lab) snapshot() *rewind.Snapshot {
	s, err := rewind.Take(l.World.World, nil)
	require.NoError(l.t, err)
	return s
}

func (l *lab) restore(s *rewind.Snapshot) { require.NoError(l.t, rewind.Restore(l.World.World, s)) }

func (l *lab) saved() []byte {
	var file bytes.Buffer
	require.NoError(l.t, save.Write(l.World.World, &file))
	return file.Bytes()
}

func (l *lab) load(file []byte) {
	require.NoError(l.t, save.Read(l.World.World, bytes.NewReader(file)))
}

func placeOf(e entity.Entity) *vec { return &entity.Get[transform.Transform](e).Position }

func near(t *testing.T, want, got vec) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-6)
}

func listOf(entities ...entity.Entity) []entity.Entity { return entities }

func visited(loop func(func(entity.Entity, vec) bool)) (all []entity.Entity) {
	for e := range loop {
		all = append(all, e)
	}
	return all
}
