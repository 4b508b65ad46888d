package inpage

import (
	"image"
	"math/rand/v2"
	"syscall/js"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer/model"
)

func TestThePageGoesOnWhileAModelLoads(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 2048, 1024))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range noise.Pix {
		noise.Pix[i] = byte(random.Uint32() & 1)
	}
	m := modelmaker.Plaque()
	m.Materials[0].NormalTexture.Index, m.Materials[0].NormalTexture.Scale = &m.Texture(noise).Index, new(2.0)
	files := fstest.MapFS{"m.glb": {Data: m.GLB()}}

	var turns int
	var longest time.Duration
	last := time.Now()
	tick := js.FuncOf(func(js.Value, []js.Value) any {
		turns, longest, last = turns+1, max(longest, time.Since(last)), time.Now()
		return nil
	})
	defer tick.Release()
	defer js.Global().Call("clearInterval", js.Global().Call("setInterval", tick, 1))

	_, err := model.LoadContext(t.Context(), files, "m.glb", nil)
	require.NoError(t, err)
	t.Logf("the page had %d turns, at most %v apart", turns, longest)
	assert.Positive(t, turns)
}
