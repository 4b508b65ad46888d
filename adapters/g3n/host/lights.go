//go:build cgo

package host

import (
	"math"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/paint"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// fade is the quadratic decay, at a range of 1, with which a g3n light is closest to a lamp.
const fade = 5

// lights stands in for the stage's lights in g3n's pass. g3n adds light up in gamma space,
// so each has the colour that brightens a surface which faces it as much as the real one would.
type lights struct {
	lighting stage.Lighting
	ambient  pool[*light.Ambient]
	suns     pool[*light.Directional]
	points   pool[*light.Point]
	spots    pool[*light.Spot]
}

type coloredLight interface {
	light.ILight
	core.INode
	SetColor(*math32.Color)
}

// pool keeps lights from frame to frame.
type pool[L coloredLight] struct {
	made []L
	used int
}

func (p *pool[L]) shine(on *layer, create func(*math32.Color, float32) L, color mgl32.Vec3) L {
	if p.used == len(p.made) {
		p.made = append(p.made, create(&math32.Color{}, 1))
	}
	next := p.made[p.used]
	p.used++
	next.SetColor(&math32.Color{R: color[0], G: color[1], B: color[2]})
	on.add(next)
	return next
}

func (l *lights) addTo(nodes *layer, scene *stage.Stage) {
	l.ambient.used, l.suns.used, l.points.used, l.spots.used = 0, 0, 0, 0
	scene.Lighting(&l.lighting)
	l.addAmbient(nodes)
	for _, lamp := range l.lighting.Lamps[:min(len(l.lighting.Lamps), paint.MaxLamps)] {
		l.addLamp(nodes, &lamp.Lamp)
	}
}

// addAmbient gives the hemispheric lights as an even light, and a sun from their brighter
// side. The first is there even if it is black, since g3n shows a scene without lights unlit.
func (l *lights) addAmbient(nodes *layer) {
	slope := l.lighting.AmbientSlope
	up := slope.Row(0).Add(slope.Row(1)).Add(slope.Row(2))
	if up.Len() < 1e-6 {
		l.ambient.shine(nodes, light.NewAmbient, gain(mgl32.Vec3{}, l.lighting.Ambient))
		return
	}
	rise := slope.Mul3x1(up.Normalize())
	even := l.lighting.Ambient.Sub(rise.Mul(0.25))
	l.ambient.shine(nodes, light.NewAmbient, gain(mgl32.Vec3{}, even))
	l.suns.shine(nodes, light.NewDirectional, gain(even, rise.Mul(1.25))).SetPosition(up.Elem())
}

func (l *lights) addLamp(nodes *layer, lamp *stage.Lamp) {
	color := gain(l.lighting.Ambient, lamp.Color)
	switch {
	case lamp.Range == 0:
		l.suns.shine(nodes, light.NewDirectional, color).SetPosition(lamp.Direction.Mul(-1).Elem())
	case lamp.ConeScale == 0:
		point := l.points.shine(nodes, light.NewPoint, color)
		point.SetPosition(lamp.Position.Elem())
		point.SetLinearDecay(0)
		point.SetQuadraticDecay(fade / (lamp.Range * lamp.Range))
	default:
		spot := l.spots.shine(nodes, light.NewSpot, color)
		spot.SetPosition(lamp.Position.Elem())
		spot.SetDirection(lamp.Direction.Elem())
		spot.SetLinearDecay(0)
		spot.SetQuadraticDecay(fade / (lamp.Range * lamp.Range))
		halfStrength := math32.Acos(min((0.5-lamp.ConeOffset)/lamp.ConeScale, 1))
		spot.SetCutoffAngle(math32.RadToDeg(halfStrength))
		spot.SetAngularDecay(0)
	}
}

// gain returns how much brighter base looks with more added. Both are in linear light.
func gain(base, more mgl32.Vec3) (seen mgl32.Vec3) {
	encode := func(x float32) float32 { return float32(math.Pow(float64(max(x, 0)), 1/2.2)) }
	for i := range seen {
		seen[i] = max(encode(base[i]+more[i])-encode(base[i]), 0)
	}
	return seen
}
