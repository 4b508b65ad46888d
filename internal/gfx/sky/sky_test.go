package sky_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/internal/gfx/sky"
	"github.com/orrery-ecs/orrery/internal/testkit/panorama"
	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
)

func decode(t *testing.T, data []byte) *sky.Panorama {
	t.Helper()
	p, err := sky.Decode(data)
	require.NoError(t, err)
	return p
}

func TestAPixelKeepsNineBitsOfItsBrightestPart(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		part := rapid.Float32Range(0, 65000)
		c := mgl32.Vec3{part.Draw(t, "r"), part.Draw(t, "g"), part.Draw(t, "b")}
		got := sky.Pack(c).Light()
		require.InDeltaSlice(t, c[:], got[:], float64(max(c[0], c[1], c[2]))/500+1e-7)
	})
	assert.Equal(t, mgl32.Vec3{65408, 0, 0}, sky.Pack(mgl32.Vec3{float32(math.Inf(1)), -1, 0}).Light())
}

func TestRadianceIsReadInRunsAndPlain(t *testing.T) {
	p := decode(t, panorama.Radiance(16, func(way mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{40 + 30*way.X(), 8, 0} }))
	require.Equal(t, image.Pt(32, 16), p.Size)
	for i, pixel := range p.Pixels {
		want, got := mgl32.Vec3{float32(40 + 30*panorama.Way(i%32, i/32, 16).X()), 8, 0}, pixel.Light()
		require.InDeltaSlice(t, want[:], got[:], 0.5)
	}

	p = decode(t, []byte("#?RGBE\r\n# by hand\r\n\r\n-Y 1 +X 2\r\n\x80\x40\x00\x81\x09\x09\x09\x00"))
	assert.Equal(t, []mgl32.Vec3{{1, 0.5, 0}, {}}, []mgl32.Vec3{p.Pixels[0].Light(), p.Pixels[1].Light()})
}

func TestABadFileSaysWhy(t *testing.T) {
	const start = "#?RADIANCE\n\n-Y 1 +X 8\n"
	for data, want := range map[string]string{
		"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n": "save it with RGBE pixels",
		"#?RADIANCE\n\n+X 4 -Y 4\n":              `its size is given as "+X 4 -Y 4"`,
		"#?RADIANCE\n\n-Y 4 +X 99999\n":          "each side must be from 1 to 8192",
		"#?RADIANCE\n\n-Y 8192 +X 8192\n":        "row 1 of 8192: it ends too soon",
		start + "\x02\x02\x00\x09":               "it has 9 pixels, and not 8",
		start + "\x02\x02\x00\x08\x89\x00":       "a run does not fit",
		start + "\x02\x02\x00\x08\x08\x00":       "it ends too soon",
		"v/1\x01":                                "OpenEXR",
		"GIF89a":                                 "not a readable PNG or JPEG",
	} {
		_, err := sky.Decode([]byte(data))
		assert.ErrorContains(t, err, want)
	}
}

func mean(pixels []sky.Pixel, rows int) (light float64) {
	for i, p := range pixels {
		light += float64(p.Light()[0]) * math.Sin(math.Pi*(float64(i/(2*rows))+0.5)/float64(rows))
	}
	return light * math.Pi / 2 / float64(len(pixels))
}

func TestBlurringKeepsTheLightOfASmallSunAndSpreadsItSmoothly(t *testing.T) {
	for _, sun := range []mgl64.Vec3{{0, 0.6, -0.8}, {0, 0, 1}} {
		p := decode(t, panorama.Radiance(100, func(way mgl64.Vec3) mgl64.Vec3 {
			return mgl64.Vec3{2000 * max(math.Copysign(1, way.Dot(sun)-0.999), 0)}
		}))
		l := sky.Blur(p)
		whole := mean(l.Levels[0], l.Size.Y)
		assert.InEpsilon(t, mean(p.Pixels, 100), whole, 0.15)
		for level := range l.Chalk + 1 {
			assert.InEpsilon(t, whole, mean(l.Levels[level], l.Size.Y>>level), 0.1, "level %d", level)
		}
		for i, pixel := range l.Levels[l.Chalk] {
			assert.InDelta(t, 4*whole*max(panorama.Way(i%16, i/16, 8).Dot(sun), 0), pixel.Light()[0], 0.8*whole, "chalk shows the cosine")
		}
		assert.Len(t, l.Levels[len(l.Levels)-1], 1)
	}
}

func TestAnySizeOfEvenLightStaysEven(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {2, 1}, {1, 700}, {301, 7}} {
		l := sky.Blur(&sky.Panorama{Size: size, Pixels: slices.Repeat([]sky.Pixel{sky.Pack(mgl32.Vec3{2})}, size.X*size.Y)})
		for _, pixel := range slices.Concat(l.Levels...) {
			require.InDelta(t, 2, pixel.Light()[0], 0.01, size)
		}
		assert.InDelta(t, 2, l.Matt[0][0], 0.01)
		assert.InDelta(t, 2, l.Haze[0], 0.01)
	}
}

func TestALowSunIsNoHaze(t *testing.T) {
	l := sky.Blur(decode(t, panorama.Radiance(64, func(way mgl64.Vec3) mgl64.Vec3 {
		return mgl64.Vec3{0.5 + 9000*max(math.Copysign(1, way.Dot(mgl64.Vec3{0.9987, 0.05, 0})-0.999), 0)}
	})))
	assert.InDelta(t, 0.5, l.Haze[0], 0.01)
}

func FuzzDecode(f *testing.F) {
	f.Add(panorama.Radiance(4, func(way mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{1 + way.X(), 1, 0} }))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := sky.Decode(data); err == nil {
			assert.Len(t, p.Pixels, p.Size.X*p.Size.Y)
		}
	})
}
