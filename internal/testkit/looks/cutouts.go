package looks

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
)

var cutOutRules = []rule{
	{"FencesKeepTheirCoverAtAnyDistance", fencesKeepTheirCover},
	{"AnyCutoffKeepsItsShare", anyCutoffKeepsItsShare},
	{"OddSidesKeepTheirCover", oddSidesKeepTheirCover},
	{"DistantFencesAddUpNearOverFar", distantFencesAddUp},
	{"ALargeShapeKeepsACleanOutline", largeShapesStayClean},
	{"CutOutsHaveNoFringe", cutOutsHaveNoFringe},
	{"CrossedLeavesIntersect", crossedLeavesIntersect},
	{"LeavesIntersectInACrowdToo", leavesIntersectInACrowd},
}

func fence(solid int) *image.NRGBA {
	return painted(256, func(x, _ int) color.NRGBA { return either(x%8 < solid, white, color.NRGBA{}) })
}

func fencesKeepTheirCover(s *scene) {
	for _, mode := range []gltf.AlphaMode{gltf.AlphaMask, gltf.AlphaBlend} {
		for _, solid := range []int{1, 3, 7} {
			m, _ := textured(modelmaker.Square(), fence(solid), mode)
			places := map[int]int{12: -150, 30: -125, 70: -70, 180: 65}
			for side, x := range places {
				s.show(m, at(float64(x), 0, 0).Mul4(scaled(float64(side)/2)))
			}
			img := s.shot()
			for side, x := range places {
				s.near(grey(float64(solid)/8), img.mean(x, 0, side), 0.04, mode, solid, side)
			}
			s.empty()
		}
	}
}

func anyCutoffKeepsItsShare(s *scene) {
	ramps := painted(256, func(x, _ int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(x%16*16 + 8)} })
	picture := &renderer.Picture{Image: ramps}
	for _, cutoff := range []float64{0.125, 0.5, 0.875} {
		m, material := textured(modelmaker.Square(), ramps, gltf.AlphaMask)
		material.AlphaCutoff = &cutoff
		s.show(m, at(-130, 0, 0).Mul4(scaled(15)))
		cut := renderer.Material{Picture: picture, AlphaCutoff: cutoff}
		s.plane(30, cut, at(-90, 0, 0))
		s.plane(200, cut, at(50, 0, 0))
		cut.Transparency = 0.5
		s.plane(30, cut, at(-90, 50, 0))
		img := s.shot()
		s.near(grey(1-cutoff), img.mean(-130, 0, 30), 0.03, "mask", cutoff)
		s.near(grey(1-cutoff), img.mean(-90, 0, 30), 0.03, "far", cutoff)
		s.near(grey(1-cutoff), img.mean(50, 0, 200), 0.04, "near", cutoff)
		s.near(grey((1-cutoff)/2), img.mean(-90, 50, 30), 0.03, "faded", cutoff)
		s.empty()
	}
}

func oddSidesKeepTheirCover(s *scene) {
	for column := range 3 {
		img := painted(3, func(x, _ int) color.NRGBA { return either(x == column, white, color.NRGBA{}) })
		s.plane(40, renderer.Material{Picture: &renderer.Picture{Image: img}, TextureRepeat: mgl64.Vec2{99, 99}}, at(0, 0, 0))
		s.near(grey(1.0/3), s.shot().mean(0, 0, 40), 0.03, column)
		s.empty()
	}
}

func distantFencesAddUp(s *scene) {
	bars := renderer.Material{Picture: &renderer.Picture{Image: fence(3)}, TextureRepeat: mgl64.Vec2{8, 8}}
	for i, c := range []renderer.Color{red, blue, green} {
		bars.Color = c
		s.plane(100, bars, at(0, 0, []float64{2, 0, 1}[i]))
	}
	const share = 3.0 / 8
	s.near(mgl64.Vec3{share, share * (1 - share), share * (1 - share) * (1 - share)}, s.shot().mean(0, 0, 100), 0.02)
}

// leaf is a white disc that fades out over so many pixels, on a clear colour of its own.
func leaf(fade float64) *image.NRGBA {
	return painted(256, func(x, y int) color.NRGBA {
		alpha := mgl64.Clamp((120-math.Hypot(float64(x)-127.5, float64(y)-127.5))/fade, 0, 1)
		return either(alpha > 0, color.NRGBA{255, 255, 255, uint8(255 * alpha)}, color.NRGBA{R: 255})
	})
}

func largeShapesStayClean(s *scene) {
	for _, side := range []float64{40, 70, 100, 200} {
		s.plane(side, renderer.Material{Picture: &renderer.Picture{Image: leaf(40)}, AlphaCutoff: 0.5}, at(0, 0, 0))
		img, radius, strays := s.shot(), side*100/256, 0
		for i := range height * height {
			x, y := i%height-height/2, i/height-height/2
			beyond, lit := math.Hypot(float64(x)+0.5, float64(y)+0.5)-radius, img.at(x, y)[0]
			if beyond > 0.5 && lit > 0 || beyond < -0.5 && lit < 1 {
				strays++
			}
		}
		assert.LessOrEqual(s.t, strays, 2, "side %v", side)
		s.empty()
	}
}

func cutOutsHaveNoFringe(s *scene) {
	tone := renderer.Hex(0x4080c0)
	s.SetClearColor(tone)
	for i, material := range []renderer.Material{{}, {AlphaCutoff: 0.08}, {AlphaCutoff: 0.8}} {
		img := leaf(30)
		for p := 0; p < len(img.Pix); p += 4 {
			if img.Pix[p+3] > 0 {
				copy(img.Pix[p:], []byte{0x40, 0x80, 0xc0})
			}
		}
		material.Picture = &renderer.Picture{Image: img}
		for j, side := range []float64{9, 50, 400} {
			s.plane(side, material, at(float64(100*i-100), float64(80*j-80), float64(-3*j-i)))
		}
	}
	img, worst := s.shot(), 0.0
	for i := range width * height {
		worst = max(worst, img.at(i%width-width/2, i/width-height/2).Sub(rgb(tone)).Len())
	}
	assert.Less(s.t, worst, 0.03, "a leaf of the background's colour cannot be seen")
}

// In a crowd nothing is cut, and the depths of the solid parts must do.
func leavesIntersectInACrowd(s *scene) {
	material := renderer.Material{Picture: &renderer.Picture{Image: leaf(30)}}
	for i := range 300 {
		material.Color = []renderer.Color{red, green}[i%2]
		s.plane(20, material, at(float64(i/2%15*20-140), float64(i/30*20-100), 0).Mul4(mgl64.HomogRotate3DY(0.7-1.4*float64(i%2))))
	}
	img := s.shot()
	s.near(rgb(red), img.at(-3, 0), 0.01)
	s.near(rgb(green), img.at(2, 0), 0.01)
}

func crossedLeavesIntersect(s *scene) {
	for _, cutoff := range []float64{0, 0.5} {
		material := renderer.Material{Picture: &renderer.Picture{Image: leaf(30)}, AlphaCutoff: cutoff}
		for turn, c := range map[float64]renderer.Color{0.7: red, -0.7: green} {
			material.Color = c
			s.plane(200, material, mgl64.HomogRotate3DY(turn))
		}
		img := s.shot()
		s.near(rgb(red), img.at(-4, 0), 0.01, cutoff)
		s.near(rgb(green), img.at(4, 0), 0.01, cutoff)
		left, right := img.at(-15, 80), img.at(14, 80)
		s.near(mgl64.Vec3{left[1], left[0]}, right, 0.02, "the soft edges cross too")
		assert.Equal(s.t, cutoff == 0, img.at(-3, 90).Len() > 0.05, "the edge is soft unless it is cut")
		s.empty()
	}
}
