package tween

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

// targets is the components that tweens write to.
type targets struct {
	transforms *entity.Column[transform.Transform]
	smoothed   *entity.Column[transform.Interpolated]
	meshes     *entity.Column[render.Mesh]
	models     *entity.Column[render.Model]
	sprites    *entity.Column[particles.Sprite]
	texts      *entity.Column[render.Text]
	rects      *entity.Column[render.Rect]
	lights     *entity.Column[render.Light]
}

func newTargets(s *entity.Store) *targets {
	return &targets{
		transforms: entity.ColumnOf[transform.Transform](s), smoothed: entity.ColumnOf[transform.Interpolated](s),
		meshes: entity.ColumnOf[render.Mesh](s), texts: entity.ColumnOf[render.Text](s),
		models: entity.ColumnOf[render.Model](s), sprites: entity.ColumnOf[particles.Sprite](s),
		rects: entity.ColumnOf[render.Rect](s), lights: entity.ColumnOf[render.Light](s),
	}
}

// The indices of State.Levels. Saves hold them, so a new one goes last.
const (
	lightLevel = iota
	meshLevel
	modelLevel
	spriteLevel
	textLevel
	rectLevel
	levelCount
)

// transparencies returns those of e's components, with nil for one that it lacks.
func (c *targets) transparencies(e entity.Entity) (of [levelCount]*float64) {
	if m := c.meshes.Get(e); m != nil {
		of[meshLevel] = &m.Material.Transparency
	}
	if m := c.models.Get(e); m != nil {
		of[modelLevel] = &m.Transparency
	}
	if s := c.sprites.Get(e); s != nil {
		of[spriteLevel] = &s.Transparency
	}
	if t := c.texts.Get(e); t != nil {
		of[textLevel] = &t.Transparency
	}
	if r := c.rects.Get(e); r != nil {
		of[rectLevel] = &r.Transparency
	}
	return of
}

// offsets returns those of e's text and rectangle, or nil for one that is not pinned to the screen.
func (c *targets) offsets(e entity.Entity) (of [2]*mgl64.Vec2) {
	if t := c.texts.Get(e); t != nil && t.Anchor.Space != renderer.WorldSpace {
		of[0] = &t.Anchor.Offset
	}
	if r := c.rects.Get(e); r != nil && r.Anchor.Space != renderer.WorldSpace {
		of[1] = &r.Anchor.Offset
	}
	return of
}

// equip gives e the components that t needs to move it smoothly.
func (c *targets) equip(e entity.Entity, t *Tween, o outline) {
	if !t.places(o) {
		return
	}
	if c.transforms.Get(e) == nil {
		if c.offsets(e) != [2]*mgl64.Vec2{} {
			return
		}
		entity.Add(e, transform.Transform{})
	}
	if !t.Unpausable && c.smoothed.Get(e) == nil {
		entity.Add(e, transform.Interpolated{})
	}
}

// placeOf returns e's Transform. If it has none that is spare, with e's offset on the HUD as its Position.
func (c *targets) placeOf(e entity.Entity, spare *transform.Transform) *transform.Transform {
	if t := c.transforms.Get(e); t != nil {
		return t
	}
	offsets := c.offsets(e)
	if offset := cmp.Or(offsets[:]...); offset != nil {
		spare.Position = offset.Vec3(0)
	}
	return spare
}

// standing returns the state of a tween that begins on e now.
func (c *targets) standing(e entity.Entity) State {
	start := *c.placeOf(e, &transform.Transform{})
	return State{Begun: true, Start: start, Last: start, Levels: c.levels(e)}
}

// levels returns the State.Levels of e as it is.
func (c *targets) levels(e entity.Entity) (levels [len(State{}.Levels)]float64) {
	for i := range levels { // for a component that is added later
		levels[i] = 1
	}
	for i, transparency := range c.transparencies(e) {
		if transparency != nil {
			levels[i] = 1 - mgl64.Clamp(*transparency, 0, 1)
		}
	}
	if light := c.lights.Get(e); light != nil && light.Off {
		levels[lightLevel] = 0
	} else if light != nil {
		levels[lightLevel] = cmp.Or(light.Intensity, 1)
	}
	return levels
}

// show sets those things of e that are named to what t gives at a moment.
func (c *targets) show(e entity.Entity, t *Tween, what changes, m moment) {
	if what == 0 {
		return
	}
	place, offsets := c.transforms.Get(e), [2]*mgl64.Vec2{}
	if place != nil {
		t.State.follow(place, what)
	} else if offsets = c.offsets(e); offsets != [2]*mgl64.Vec2{} {
		t.State.follow(&transform.Transform{Position: cmp.Or(offsets[:]...).Vec3(0)}, what&moves)
	}
	var v value
	v.reach(t, m)
	if place != nil {
		v.set(place, what)
		v.set(&t.State.Last, what)
	} else if what&moves != 0 {
		slide(offsets, t.State.Last.Position.Vec2(), v.Position.Vec2())
		t.State.Last.Position = v.Position.Vec2().Vec3(0)
	}
	if what&fades != 0 {
		c.fade(e, &t.State, &v)
	}
}

// follow has the start go along with what other code did to the entity. A scale counts only
// while the steps have left it alone, since one that has shrunk to nothing gives no ratio.
func (s *State) follow(now *transform.Transform, what changes) {
	if what&moves != 0 && now.Position != s.Last.Position {
		s.Start.Translate(now.Position.Sub(s.Last.Position))
		s.Last.Position = now.Position
	}
	if what&turns != 0 && now.Rotation != s.Last.Rotation {
		s.Start.Rotation = affine.Unit(s.Start.Rotation).Mul(affine.Unit(s.Last.Rotation).Conjugate()).Mul(affine.Unit(now.Rotation))
	}
	if what&scales != 0 && now.Scale != s.Last.Scale && scaleOf(&s.Last) == scaleOf(&s.Start) {
		s.Start.Scale = now.Scale
	}
}

func (v *value) set(t *transform.Transform, what changes) {
	if what&moves != 0 {
		t.Position = v.Position
	}
	if what&turns != 0 {
		t.Rotation = v.Rotation
	}
	if what&scales != 0 {
		if t.Scale = v.Scale; t.Scale == (mgl64.Vec3{}) {
			t.SetScale(0)
		}
	}
}

// slide moves a text and a rectangle alike, so that they keep their distance.
func slide(offsets [2]*mgl64.Vec2, from, to mgl64.Vec2) {
	for _, offset := range offsets {
		if offset != nil {
			*offset = offset.Sub(from).Add(to)
		}
	}
}

func (c *targets) fade(e entity.Entity, s *State, v *value) {
	for i, transparency := range c.transparencies(e) {
		if transparency != nil {
			*transparency = 1 - mgl64.Clamp(v.kept*s.Levels[i]+v.gained, 0, 1)
		}
	}
	if light := c.lights.Get(e); light != nil {
		light.Intensity = max(v.kept*s.Levels[lightLevel]+v.gained, 0)
		light.Off = light.Intensity == 0
	}
}
