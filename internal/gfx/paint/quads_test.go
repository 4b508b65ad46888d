package paint_test

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

func (e *easel) quadsAt(style renderer.QuadStyle, depths ...float32) {
	for _, z := range depths {
		require.NoError(e.t, e.DrawQuads(style, []renderer.Quad{{Position: mgl32.Vec3{0, 0, z}, Right: mgl32.Vec3{1}, Up: mgl32.Vec3{0, 1}}}))
	}
}

func pictured() renderer.QuadStyle {
	return renderer.QuadStyle{Picture: &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2))}}
}

func TestQuadsOfEightTexturesShareACallHoweverTheyAlternate(t *testing.T) {
	e := newEasel(t)
	for range 8 {
		e.quadsAt(pictured(), -1, 0)
	}
	e.quadsAt(renderer.QuadStyle{Additive: true}, -0.5)
	e.quadsAt(pictured(), 1)
	assert.Equal(t, []int{17, 1}, instances(e.frame()))
	assert.Empty(t, e.frame().Draws)
}

func TestQuadsAreDrawnAroundTheGlassThatLiesAmongThem(t *testing.T) {
	e := newEasel(t)
	e.mesh(glass, mgl64.Vec3{})
	e.quadsAt(renderer.QuadStyle{}, 1, -1, 2, -2, -3)
	assert.Equal(t, []int{3, 1, 2}, instances(e.frame()))
}

func TestQuadsLetGoOfTheirPictures(t *testing.T) {
	e := newEasel(t)
	live := func(frames int) int {
		for range frames {
			e.quadsAt(pictured(), 0)
			e.frame()
		}
		return e.device.Live()
	}
	assert.Equal(t, live(5), live(20))
	e.painter.Free()
	e.picture.Free()
	assert.Zero(t, e.device.Live())
}

func number(data []byte, offset int) float32 {
	return math.Float32frombits(binary.NativeEndian.Uint32(data[offset:]))
}

func TestThousandsOfQuadsKeepTheirOrderAndTheirStyles(t *testing.T) {
	const count, quadSize = 9000, 36
	for _, additive := range []bool{false, true} {
		for _, inARow := range []int{1, 1024, count} {
			e := newEasel(t)
			require.NoError(t, e.SetCamera(renderer.Camera{Position: mgl64.Vec3{0, 0, 100}}))
			var want, got [][2]float32 // depths and modes
			for i, depth := range rand.New(rand.NewPCG(1, 2)).Perm(count) {
				z, facing := float32(depth)/100, renderer.Facing(i/inARow%3)
				e.quadsAt(renderer.QuadStyle{Additive: additive, Facing: facing}, z)
				want = append(want, [2]float32{z, float32(facing)})
			}
			if !additive {
				slices.SortFunc(want, func(a, b [2]float32) int { return cmp.Compare(a[0], b[0]) })
			}
			for _, draw := range e.frame().Draws {
				for i := range draw.Instances {
					got = append(got, [2]float32{number(draw.Inputs[0], i*quadSize+8), float32(int(number(draw.Inputs[1], 4*i)) % 4)})
				}
			}
			assert.True(t, slices.Equal(want, got), "additive: %v, %d of a style in a row", additive, inARow)
		}
	}
}

// squaresAt is quadsAt as particles do it.
func (e *easel) squaresAt(style renderer.QuadStyle, depths ...float32) {
	heads, _ := e.SpareQuads(len(depths))
	for i, z := range depths {
		heads[i] = stage.QuadHead{Position: mgl32.Vec3{0, 0, z}, Right: mgl32.Vec2{1}}
	}
	require.NoError(e.t, e.DrawSpareQuads(style, len(depths), true))
}

func TestSquaresAreSentWithoutTails(t *testing.T) {
	const count, headSize, modeSize = 9000, 36, 4
	for _, additive := range []bool{false, true} {
		e := newEasel(t)
		sent := func(n int) int {
			e.squaresAt(renderer.QuadStyle{Additive: additive}, make([]float32, n)...)
			return e.frame().Uploaded
		}
		sent(count)
		assert.Equal(t, (count-1)*(headSize+modeSize), sent(count)-sent(1))
	}
}

func TestQuadsAmongSquaresKeepTheirTails(t *testing.T) {
	const count, headSize, tailSize = 9000, 36, 32
	for _, additive := range []bool{false, true} {
		e, style := newEasel(t), renderer.QuadStyle{Additive: additive}
		for _, inARow := range []int{count, 1, 700} {
			want, got := 0, 0
			for i, depth := range rand.New(rand.NewPCG(1, 2)).Perm(count) {
				if z := float32(depth) / 100; i/inARow%2 == 0 {
					e.squaresAt(style, z)
				} else {
					want++
					require.NoError(t, e.DrawQuads(style, []renderer.Quad{{Position: mgl32.Vec3{0, 0, z}, Right: mgl32.Vec3{0, 0, z}}}))
				}
			}
			for _, draw := range e.frame().Draws {
				for i := range draw.Instances {
					if square := int(number(draw.Inputs[1], 4*i))&128 != 0; !square {
						got++
						require.Equal(t, number(draw.Inputs[0], i*headSize+8), number(draw.Inputs[2], i*tailSize))
					}
				}
			}
			assert.Equal(t, want, got, "additive: %v, %d of a kind in a row", additive, inARow)
		}
	}
}

func TestGlassFindsItsPlaceAmongThousandsOfQuads(t *testing.T) {
	e := newEasel(t)
	e.mesh(glass, mgl64.Vec3{})
	e.quadsAt(renderer.QuadStyle{}, slices.Repeat([]float32{1, -1}, 5000)...)
	assert.Equal(t, []int{4096, 904, 1, 3192, 1808}, instances(e.frame()))
}
