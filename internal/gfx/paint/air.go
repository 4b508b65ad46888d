package paint

import (
	"cmp"
	"image"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/sky"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// airBlock is the second part of the block of shaders/frame.glsl.
type airBlock struct {
	skyColors [3]mgl32.Vec4
	skyMatt   [9]mgl32.Vec4
	skyTurn   mgl32.Vec2
	skyChalk  float32
	exposure  float32

	fogColor                             mgl32.Vec3
	fogDensity                           float32
	fogStart, toneClips, sunShows, bloom float32
}

// air is a stage's environment as shaders read it.
type air struct {
	device device.Device
	// surrounds says that there is an environment.
	surrounds bool
	// features is what a physical shader needs for it.
	features features
	tone     renderer.ToneMapping

	// Each is made when first needed. The gradient has no panorama.
	panorama               *sky.Panorama
	light                  *sky.Light
	blurred, sharp, glossy device.Texture
}

var (
	gradientLight = sync.OnceValue(func() *sky.Light { return sky.Blur(sky.Gradient()) })
	glossTable    = sync.OnceValue(sky.Gloss)

	aroundSky = [2]renderer.Wrap{renderer.WrapRepeat, renderer.WrapClamp}
	clamped   = [2]renderer.Wrap{renderer.WrapClamp, renderer.WrapClamp}
)

func (a *air) free() {
	a.dropSky()
	a.device.FreeTexture(a.glossy)
}

func (a *air) dropSky() {
	a.device.FreeTexture(a.blurred)
	a.device.FreeTexture(a.sharp)
	a.light, a.blurred, a.sharp = nil, 0, 0
}

// update returns the block for a frame, whose target holds light if inLight.
func (a *air) update(scene *stage.Stage, lighting *stage.Lighting, inLight bool) airBlock {
	e := scene.Environment()
	if a.panorama != scene.Panorama() || a.surrounds && e == nil {
		a.dropSky()
	}
	a.surrounds, a.features, a.panorama = e != nil, linear.when(inLight), scene.Panorama()
	if e == nil {
		return airBlock{exposure: 1}
	}
	a.tone = e.ToneMapping
	a.features |= skyLit.when(!e.Sky.NoLight) | panorama.when(a.panorama != nil) | fogged.when(e.Fog.Density > 0)
	sin, cos := math.Sincos(e.Sky.Turn)
	block := airBlock{
		skyTurn: mgl32.Vec2{float32(cos), float32(sin)}, exposure: float32(math.Exp2(e.Exposure)),
		fogDensity: float32(e.Fog.Density), fogStart: float32(e.Fog.Start),
		toneClips: flag(a.tone == renderer.ToneClip), sunShows: flag(lighting.Sun), bloom: float32(min(max(e.Bloom, 0), 1)),
	}

	colors, matt := mgl32.Ident3(), mgl32.Ident3()
	if a.panorama == nil {
		colors = gradient(&e.Sky, lighting)
		matt = paler.Mul3(colors)
	}
	brightness := float32(math.Exp2(e.Sky.Exposure))
	colors, matt = colors.Mul(brightness), matt.Mul(brightness)
	for i := range block.skyColors {
		block.skyColors[i] = colors.Col(i).Vec4(0)
	}
	if !e.Sky.NoLight {
		block.skyChalk = float32(a.skyLight().Chalk)
		for i, term := range a.light.Matt {
			block.skyMatt[i] = matt.Mul3x1(term).Vec4(0)
		}
	}
	switch {
	case e.Fog.Density == 0:
	case e.Fog.Color != renderer.Color{} || e.Sky.Hidden:
		block.fogColor = a.lightOf(cmp.Or(e.Fog.Color, scene.Background())).Mul(1 / block.exposure)
	default:
		block.fogColor = colors.Mul3x1(a.skyLight().Haze)
	}
	return block
}

// lightOf returns the exposed light that shows as a colour.
func (a *air) lightOf(c renderer.Color) mgl32.Vec3 { return untoned(stage.Linear(c), a.tone) }

// inTarget returns what the target must hold, to show a colour.
func (a *air) inTarget(c renderer.Color) mgl32.Vec3 {
	if a.features.has(linear) {
		return a.lightOf(c)
	}
	return mgl32.Vec3{c.R, c.G, c.B}
}

// paler is how a gradient lights what is matt. A real sun is many times as bright as its
// sky, and a game's is not, so at full strength the sky would drown its shadows in blue.
var paler = mgl32.Ident3().Mul(0.4).Add(mgl32.Vec3{1, 1, 1}.OuterProd3(mgl32.Vec3{0.21, 0.72, 0.07}).Mul(0.35))

// The light of the zenith, the horizon and the ground.
var (
	day   = mgl32.Mat3{0.16, 0.33, 0.74, 0.64, 0.75, 0.86, 0.30, 0.29, 0.28}
	dusk  = mgl32.Mat3{0.08, 0.12, 0.30, 0.78, 0.42, 0.24, 0.11, 0.09, 0.09}
	night = mgl32.Mat3{0.012, 0.016, 0.035, 0.03, 0.038, 0.07, 0.014, 0.014, 0.018}
)

func gradient(s *renderer.Sky, lighting *stage.Lighting) mgl32.Mat3 {
	colors := day
	if lighting.Sun {
		height := -lighting.Lamps[0].Direction[1]
		toDay, toNight := mgl32.Clamp(height/0.35, 0, 1), mgl32.Clamp(-height/0.2, 0, 1)
		colors = day.Mul(toDay).Add(night.Mul(toNight)).Add(dusk.Mul(1 - toDay - toNight))
	}
	for i, c := range [...]renderer.Color{s.Zenith, s.Horizon, s.Ground} {
		if c != (renderer.Color{}) {
			colors.SetCol(i, stage.Linear(c))
		}
	}
	return colors
}

func (a *air) skyLight() *sky.Light {
	switch {
	case a.light != nil:
	case a.panorama == nil:
		a.light = gradientLight()
	default:
		a.light = sky.Blur(a.panorama)
	}
	return a.light
}

// levels returns the sky as surfaces reflect it.
func (a *air) levels() device.Sampler {
	if a.blurred == 0 {
		light := a.skyLight()
		spec := device.TextureSpec{Size: light.Size, Format: device.RGB9E5, Mipmaps: true}
		for _, level := range light.Levels[1:] {
			spec.Levels = append(spec.Levels, bytesOf(level))
		}
		a.blurred = a.device.NewTexture(spec, bytesOf(light.Levels[0]))
	}
	return device.Sampler{Texture: a.blurred, Wrap: aroundSky}
}

// backdrop returns the sky as the camera sees it.
func (a *air) backdrop() device.Sampler {
	if a.panorama == nil {
		return a.levels()
	} else if a.sharp == 0 {
		a.sharp = a.device.NewTexture(device.TextureSpec{Size: a.panorama.Size, Format: device.RGB9E5}, bytesOf(a.panorama.Pixels))
	}
	return device.Sampler{Texture: a.sharp, Wrap: aroundSky}
}

func (a *air) gloss() device.Sampler {
	if a.glossy == 0 {
		a.glossy = a.device.NewTexture(device.TextureSpec{Size: image.Pt(sky.GlossSide, sky.GlossSide), Format: device.RGB9E5}, bytesOf(glossTable()))
	}
	return device.Sampler{Texture: a.glossy, Wrap: clamped}
}
