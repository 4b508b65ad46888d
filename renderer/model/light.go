package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// light is one of the file's lights, at a node.
type light struct {
	node  int
	kind  renderer.LightKind
	color renderer.Color
	// strength is the Intensity of a sun, or what a lamp gives at a distance of 1.
	strength     float64
	reach, angle float64 // reach is infinite if the file sets none
}

// punctual is a light of KHR_lights_punctual.
type punctual struct {
	Type      string
	Color     *mgl64.Vec3
	Intensity *float64
	Range     float64
	Spot      struct{ OuterConeAngle float64 }
}

var lightKinds = map[string]renderer.LightKind{"directional": renderer.DirectionalLight, "point": renderer.PointLight, "spot": renderer.SpotLight}

func (l *loader) readLights() error {
	const lost = "a light is not used"
	var file struct{ Lights []*punctual }
	if !l.spare(always, lost, extension(l.doc.Extensions, lightsExtension, &file)) {
		return nil
	}
	for _, i := range l.shown {
		var at struct{ Light *int }
		err := extension(l.doc.Nodes[i].Extensions, lightsExtension, &at)
		if err == nil && at.Light != nil {
			err = l.addLight(i, file.Lights, *at.Light)
		}
		l.spare(always, lost, within("node", i, err))
	}
	return nil
}

// luxPerIntensity is the light of a sun whose Intensity is 1, as in three.js.
const luxPerIntensity = math.Pi

func (l *loader) addLight(node int, all []*punctual, index int) error {
	p, err := item(all, index, "light")
	if err != nil {
		return err
	}
	kind, known := lightKinds[p.Type]
	next := light{
		node: node, kind: kind, color: sRGB(*cmp.Or(p.Color, &mgl64.Vec3{1, 1, 1})),
		strength: *cmp.Or(p.Intensity, new(1.0)) / luxPerIntensity, reach: cmp.Or(p.Range, math.Inf(1)),
	}
	if kind == renderer.SpotLight {
		next.angle = min(2*cmp.Or(p.Spot.OuterConeAngle, math.Pi/4), math.Pi)
	}
	switch {
	case !known:
		return fmt.Errorf("light %d has the unknown type %.40q", index, p.Type)
	case min(next.strength, next.reach, next.angle) < 0:
		return fmt.Errorf("light %d has a negative intensity, range or angle", index)
	}
	l.model.lights = append(l.model.lights, next)
	return nil
}

// fit returns the Range and Intensity that come closest to light that falls with the square of
// the distance. A lamp of the renderer does so around the middle of its Range, is dimmer
// nearer by, and ends. The two are made to agree where a surface shows half its own colour.
func fit(strength, reach float64) (lampRange, intensity float64) {
	const middle, shareThere, level = 0.478, 0.353, 0.5
	lampRange = min(math.Sqrt(strength/level)/middle, reach)
	return lampRange, strength / (middle * middle * lampRange * lampRange) / shareThere
}

// size returns how much a matrix enlarges, on the mean of its axes.
func size(m *mgl64.Mat4) float64 { return math.Cbrt(math.Abs(m.Mat3().Det())) }

func (in *Instance) lightSpec(t *light) renderer.LightSpec {
	const brightest, farthest, faintest = 1e6, 1e9, 1e-12
	s, at := &in.state, in.placed(t.node)
	spec := renderer.LightSpec{Kind: t.kind, Color: t.color, Angle: t.angle, Shadows: s.LightShadows, Off: s.Hidden}
	if t.kind != renderer.PointLight {
		spec.Direction = affine.Widen(direction(at.Col(2).Vec3())).Mul(-1)
	}
	spec.Intensity = t.strength * math.Exp2(mgl64.Clamp(s.LightExposure, -100, 100))
	dark := spec.Intensity < faintest
	if t.kind != renderer.DirectionalLight && !dark {
		// The entity's scale takes the light along, so that the model looks the same at any size.
		spec.Range, spec.Intensity = fit(min(spec.Intensity, farthest), max(t.reach, faintest))
		spec.Position, spec.Range = at.Col(3).Vec3(), min(spec.Range*size(&s.Transform), farthest)
		dark = spec.Range == 0
	}
	spec.Intensity, spec.Off = min(spec.Intensity, brightest), spec.Off || dark
	return spec
}

// lamp is what the renderer has of one light.
type lamp struct {
	handle renderer.LightHandle
	spec   renderer.LightSpec
}

func (in *Instance) sendLights() (first error) {
	if !in.state.Lights || len(in.model.lights) == 0 {
		in.disposeLights()
		return nil
	}
	r, ok := in.renderer.(renderer.Lights)
	if !ok {
		return errors.New("model: State.Lights needs a renderer that has lights")
	}
	if in.lamps == nil {
		in.lamps = make([]lamp, len(in.model.lights))
	}
	for i := range in.lamps {
		var err error
		lamp, spec := &in.lamps[i], in.lightSpec(&in.model.lights[i])
		if lamp.handle == 0 {
			lamp.handle, err = r.CreateLight(spec)
		} else if spec != lamp.spec {
			err = r.SetLight(lamp.handle, spec)
		}
		if first = cmp.Or(first, err); err == nil {
			lamp.spec = spec
		}
	}
	return first
}

func (in *Instance) disposeLights() {
	for _, lamp := range in.lamps {
		if r, ok := in.renderer.(renderer.Lights); ok && lamp.handle != 0 {
			r.DisposeLight(lamp.handle)
		}
	}
	in.lamps = nil
}
