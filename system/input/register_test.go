package input_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

func TestAMoverInASceneFileFacesItsWayAndStandsStillAtSpeedZero(t *testing.T) {
	for fields, want := range map[string]struct{ x, forwardX float64 }{
		``:                                {4, 1},
		`"speed": 2, "faceMotion": false`: {2, 0},
		`"speed": 0`:                      {0, 0},
	} {
		w, _ := newWorld(t)
		_, err := scenefile.Load(w.World, strings.NewReader(
			`{"entities": {"It": {"components": {"Transform": {}, "KeyboardMover": {`+fields+`}}}}}`), scenefile.Strict())
		require.NoError(t, err)

		w.Press(renderer.KeyD)
		w.Step(60)

		place := entity.Get[transform.Transform](w.Find("It"))
		assert.InDelta(t, want.x, place.Position.X(), 1e-9, fields)
		assert.InDelta(t, want.forwardX, place.Forward().X(), 1e-9, fields)
	}
}

func TestAMoverWalksOnAfterALoad(t *testing.T) {
	first, _ := newWorld(t)
	id := first.Spawn(input.Mover{}, transform.At(1, 0, 0)).ID()
	var file bytes.Buffer
	require.NoError(t, save.Write(first.World, &file))
	second, _ := newWorld(t)
	require.NoError(t, save.Read(second.World, &file))

	second.Press(renderer.KeyD)
	second.Step(60)

	assert.InDelta(t, 0, transform.WorldPosition(second.Entity(id)).Sub(mgl64.Vec3{5, 0, 0}).Len(), 1e-9)
}
