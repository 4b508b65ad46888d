package stage

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

type light struct {
	spec renderer.LightSpec
	born uint64
}

// CreateLight adds a light.
func (s *Stage) CreateLight(spec renderer.LightSpec) (renderer.LightHandle, error) {
	if err := s.checkLight(&spec); err != nil {
		return 0, err
	}
	s.made, s.litStale = s.made+1, true
	return s.lights.Add(light{spec, s.made}), nil
}

// SetLight replaces the spec of a light.
func (s *Stage) SetLight(h renderer.LightHandle, spec renderer.LightSpec) error {
	l := s.lights.Get(h)
	if l == nil {
		return s.closedError()
	}
	err := s.checkLight(&spec)
	if err == nil {
		l.spec = spec
	}
	return err
}

// DisposeLight removes a light.
func (s *Stage) DisposeLight(h renderer.LightHandle) {
	if !s.closed && s.lights.Remove(h) {
		s.litStale = true
	}
}

// Light returns the spec of a light.
func (s *Stage) Light(h renderer.LightHandle) (spec renderer.LightSpec, ok bool) {
	if l := s.lights.Get(h); l != nil {
		return l.spec, true
	}
	return spec, false
}

// LightHandles visits the live lights.
func (s *Stage) LightHandles() iter.Seq[renderer.LightHandle] { return handles(&s.lights) }

// Lighting is the lights as a shader reads them, in linear light.
type Lighting struct {
	// A surface with normal n gets Ambient + AmbientSlope·n from all the
	// hemispheric lights together.
	Ambient      mgl32.Vec3
	AmbientSlope mgl32.Mat3
	// Lamps is the other lights, those that matter most first: directional ones,
	// then by how near they reach to the camera's target, then the older.
	Lamps []Source
	// Sun says that the first of them is directional.
	Sun bool
}

// Source is a lamp, and how it casts shadows.
type Source struct {
	Lamp
	Shadows        bool
	ShadowSize     int
	ShadowDistance float64
	// Angle is that of a spot light, or 0.
	Angle float64
}

// Lamp is a directional, point or spot light, as three vectors of four.
type Lamp struct {
	Position mgl32.Vec3
	Range    float32 // 0 for a directional light
	// The cone's strength is clamp(cosine to Direction × ConeScale + ConeOffset).
	Direction  mgl32.Vec3
	ConeScale  float32
	Color      mgl32.Vec3
	ConeOffset float32
}

var defaultLights = [...]renderer.LightSpec{
	{Direction: mgl64.Vec3{-0.25, -1, -0.6}, Intensity: 0.85, Color: renderer.Color{R: 1, G: 0.98, B: 0.94}},
	{
		Kind: renderer.HemisphericLight, Intensity: 0.32,
		Color: renderer.Color{R: 0.9, G: 0.95, B: 1}, GroundColor: renderer.Color{R: 0.5, G: 0.48, B: 0.46},
	},
}

// Lighting fills l, and reuses its memory.
func (s *Stage) Lighting(l *Lighting) {
	*l = Lighting{Lamps: l.Lamps[:0]}
	around := s.Environment()
	if s.lights.Len() == 0 {
		l.addDefaults(around)
	}
	for _, light := range s.lightsByAge() {
		if !light.spec.Off {
			l.add(&light.spec)
		}
	}
	target := affine.Narrow(s.camera.Target)
	gap := func(lamp *Source) float32 {
		if lamp.Range == 0 {
			return -math.MaxFloat32
		}
		return lamp.Position.Sub(target).Len() - lamp.Range
	}
	slices.SortStableFunc(l.Lamps, func(a, b Source) int { return cmp.Compare(gap(&a), gap(&b)) })
	l.Sun = len(l.Lamps) > 0 && l.Lamps[0].Range == 0
	if l.Sun && around != nil {
		l.Lamps[0].rise(around)
	}
}

// rise makes a lamp the sun of an environment. Below the horizon of a plain sky, it goes out.
func (sun *Source) rise(around *renderer.Environment) {
	const twilight = 0.1
	sun.Shadows = sun.Shadows || !around.NoSunShadows
	if sky := &around.Sky; sky.Panorama == "" && !sky.NoLight && !sky.Hidden {
		sun.Color = sun.Color.Mul(unit(1 - sun.Direction.Y()/twilight))
	}
}

// daylight is the default sun of an environment. It stands aside, so that the default camera sees its shadows.
var daylight = renderer.LightSpec{Direction: mgl64.Vec3{-0.75, -1, -0.35}, Intensity: 1.2, Color: renderer.Color{R: 1, G: 0.97, B: 0.92}}

func (l *Lighting) addDefaults(around *renderer.Environment) {
	if around == nil {
		l.add(&defaultLights[0])
	} else if around.Sky.Panorama == "" || around.Sky.NoLight { // A panorama has its own sun.
		l.add(&daylight)
	}
	if around == nil || around.Sky.NoLight {
		l.add(&defaultLights[1])
	}
}

func (s *Stage) lightsByAge() []*light {
	if s.litStale {
		s.lit, s.litStale = s.lit[:0], false
		for _, light := range s.lights.All() {
			s.lit = append(s.lit, light)
		}
		slices.SortFunc(s.lit, func(a, b *light) int { return cmp.Compare(a.born, b.born) })
	}
	return s.lit
}

func (l *Lighting) add(spec *renderer.LightSpec) {
	intensity := float32(cmp.Or(spec.Intensity, 1))
	color := Linear(cmp.Or(spec.Color, renderer.White)).Mul(intensity)
	direction := func(x, y, z float64) mgl32.Vec3 {
		return affine.Narrow(normalOr(spec.Direction, mgl64.Vec3{x, y, z}.Normalize()))
	}
	lamp := Lamp{Position: affine.Narrow(spec.Position), Range: float32(cmp.Or(spec.Range, 10)), Color: color, ConeOffset: 1}
	source := Source{Shadows: spec.Shadows, ShadowSize: cmp.Or(spec.ShadowSize, 512)}
	switch spec.Kind {
	case renderer.HemisphericLight:
		ground := Linear(spec.GroundColor).Mul(intensity)
		l.Ambient = l.Ambient.Add(color.Add(ground).Mul(0.5))
		l.AmbientSlope = l.AmbientSlope.Add(color.Sub(ground).Mul(0.5).OuterProd3(direction(0, 1, 0)))
		return
	case renderer.DirectionalLight:
		lamp.Range, lamp.Direction = 0, direction(-1, -3, -1)
		source.ShadowSize, source.ShadowDistance = cmp.Or(spec.ShadowSize, 1024), cmp.Or(spec.ShadowDistance, 100)
	case renderer.SpotLight:
		const core = 0.7 // the share of the cone that is at full strength
		source.Angle = cmp.Or(spec.Angle, math.Pi/3)
		half := source.Angle / 2
		scale := 1 / max(math.Cos(half*core)-math.Cos(half), 1e-5)
		lamp.Direction, lamp.ConeScale, lamp.ConeOffset = direction(0, -1, 0), float32(scale), float32(-math.Cos(half)*scale)
	case renderer.PointLight:
	}
	source.Lamp = lamp
	l.Lamps = append(l.Lamps, source)
}
