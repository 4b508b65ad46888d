package replay_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// Shooting destroys what is clicked.
type Shooting struct{ system.Base }

func (s *Shooting) OnFixedUpdate(float64) {
	if s.Input().JustPressed(renderer.MouseLeft) {
		hit, _ := render.Pick(s.World(), s.Input().Cursor())
		hit.Entity.Destroy()
	}
}

// setUp fills the world of a shooting gallery, for the game and for its tests.
func setUp(w *world.World) error {
	if err := w.Use(render.Plugin()); err != nil {
		return err
	}
	w.Spawn(transform.At(0, 0, 10), render.Camera{})
	for i := range 3 {
		w.Spawn(transform.At(float64(3*i-3), w.Rand().Float64()/4, 0), render.Mesh{}, entity.Tag("target"))
	}
	return w.AddSystem(&Shooting{})
}

func play(ctx context.Context, window renderer.RendererAdapter, path string) error {
	w := world.New(world.WithRenderer(window), world.WithSeed(7))
	defer w.Close() //nolint:errcheck // its errors reach the handler too
	if err := w.Use(replay.Record(path)); err != nil {
		return err
	}
	if err := setUp(w); err != nil {
		return err
	}
	return w.Run(ctx)
}

func TestAClickAfterAResizeStillHits(t *testing.T) {
	w := worldtest.Config{Recording: "testdata/v1.replay"}.New(t)
	require.NoError(t, setUp(w.World))

	w.Replay()

	assert.Len(t, w.Mock.Meshes(), 2)
}

func ExampleRead() {
	recording, err := replay.Read(strings.NewReader(`orrery-replay 1
		seed 7
		step 0.02
		size 800 600
		frame 0.016
		keyDown Space
		end`))
	if err != nil {
		panic(err)
	}
	for _, frame := range recording.Frames {
		fmt.Println(frame.Dt, frame.Events[0].Kind, frame.Events[0].Key)
	}
	// Output: 0.016 keyDown Space
}
