package particles

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// EmitterSystem names the system that moves, makes and draws particles, in OnRender with priority
// 1000. In a pause it only draws; a pushed scene stops it only if it Pauses.
const EmitterSystem = "particles.Emitters"

// The shorthands of scene files.
type (
	fire   Emitter
	smoke  Emitter
	sparks Emitter
)

func mountEmitters(w *world.World, c *canvas) error {
	s := w.Store()
	return errors.Join(
		entity.Register(s, "particles.Emitter", Emitter{}, entity.Alias("Emitter")),
		preset(s, "Fire", fire(Fire())), preset(s, "Smoke", smoke(Smoke())), preset(s, "Sparks", sparks(Sparks())),
		w.AddSystem(
			&emitters{
				canvas: c, tray: tray{adapter: c.quads}, tenures: entity.NewPrivate[tenure](s).Transient(),
				faults: fault.NewLog(w), burstFaults: fault.NewLog(w), drawFaults: fault.NewLog(w),
			},
			world.Named(EmitterSystem), world.Priority(1000),
		),
	)
}

func preset[T fire | smoke | sparks](s *entity.Store, name string, defaults T) error {
	return entity.Register(s, "particles."+name, defaults, entity.Alias(name),
		entity.Shorthand(func(v T) ([]any, error) { return []any{Emitter(v)}, nil }))
}

// emitters plays a frame as late as OnRender, since only then is it known where an entity is drawn:
// between two fixed steps, or in a character's hand.
type emitters struct {
	system.Base
	canvas  *canvas
	tenures *entity.Private[tenure]
	look    look
	brush   brush
	tray    tray
	still   [batch]Particle // takes what is drawn and not moved
	// playing says that this frame is not paused, and dt how long it is.
	playing bool
	dt      float64
	done    []entity.Entity

	faults, burstFaults, drawFaults *fault.Log
}

func (*emitters) Query() entity.Query { return entity.Query{Required: entity.Types(Emitter{})} }

// OnEntityAdded parts a copy of a running emitter from that, before either moves on.
func (s *emitters) OnEntityAdded(e entity.Entity) {
	if m := entity.Get[Emitter](e); m != nil {
		s.tenures.Ensure(e).claim(m)
	}
}

func (s *emitters) OnUpdate(dt float64) { s.playing, s.dt = true, dt }

func (s *emitters) OnRender(float64) {
	playing := s.playing
	if s.playing = false; s.Entities().Len() == 0 {
		return
	}
	drawing := s.canvas.begin(s.Entities())
	s.canvas.poses.Begin()
	for e, m := range entity.Each[Emitter](s.Entities()) {
		place := *s.canvas.poses.Matrix(e)
		sound := s.faults.Note(e, cmp.Or(m.check(), checkPlace(&place)))
		shown := drawing && sound && !s.canvas.hidden(e)
		s.dip(m, &place, shown)
		switch {
		case playing && sound:
			s.play(e, m, &place)
		case playing:
			s.tenures.Ensure(e).claim(m)
			m.putOut()
		default:
			s.draw(m, m.Particles, &place)
		}
		if shown {
			s.drawFaults.Note(e, s.brush.err)
		}
		if playing && m.DestroyAtEnd && m.Rate == 0 && len(m.Bursts)+len(m.Particles) == 0 {
			s.done = append(s.done, e)
		}
	}
	s.faults.Report("particles.emitter", "emitter")
	s.burstFaults.Report("particles.burst", "burst")
	s.drawFaults.Report("particles.draw", "particles")
	done := s.done
	s.done = s.done[:0]
	for _, e := range done {
		e.Destroy()
	}
}

func (s *emitters) play(e entity.Entity, m *Emitter, place *mgl64.Mat4) {
	own := s.tenures.Ensure(e)
	own.claim(m)
	n := nurseryOf(m, e.ID(), place, s.dt)
	if n.trail != (vec{}) && (teleported(e) || !finite(n.trail)) {
		n.trail = vec{}
	}
	var frame flight
	frame.set(s.dt, m.Drag, n.gravity)
	old := 0
	for some := range slices.Chunk(m.Particles, batch) {
		old += s.carry(m, &frame, m.Particles[old:], some, place)
	}
	m.Particles = m.Particles[:old]
	n.stream()
	waiting := m.Bursts[:0]
	for _, b := range m.Bursts {
		switch err := b.check(); {
		case err == nil && n.burst(&b):
			waiting = append(waiting, b)
		case err != nil && own.isNews(err):
			s.burstFaults.Note(e, err)
		}
	}
	m.Bursts, m.Flow.Started, m.Flow.From = waiting, true, place.Col(3).Vec3()
	own.keep(m)
	s.draw(m, m.Particles[old:], place)
}

func finite(v vec) bool { return v.x*v.x+v.y*v.y+v.z*v.z <= largest*largest }

func teleported(e entity.Entity) bool {
	for ; e != (entity.Entity{}); e = e.Parent() {
		if smooth := entity.Get[transform.Interpolated](e); smooth != nil && smooth.Snap {
			return true
		}
	}
	return false
}

// putOut leaves a faulty emitter as a new one, with no pile of bursts to go off once it is mended.
func (m *Emitter) putOut() {
	m.Particles, m.Flow = m.Particles[:0], Flow{Born: m.Flow.Born}
	m.Bursts = slices.DeleteFunc(m.Bursts, func(b Burst) bool { return b.Every == 0 })
}

// brush is how the emitter at hand is drawn.
type brush struct {
	shown bool
	style renderer.QuadStyle
	err   error // the first
}

// dip gets ready to draw m, or to pass over it.
func (s *emitters) dip(m *Emitter, place *mgl64.Mat4, shown bool) {
	if s.brush = (brush{shown: shown}); !shown {
		return
	}
	s.brush.style, s.brush.err = s.styleOf(m)
	scale := 1.0
	if m.Local {
		scale = meanScale(place)
	}
	s.look.prepare(m, scale)
}

// draw shows particles as they are.
func (s *emitters) draw(m *Emitter, particles []Particle, place *mgl64.Mat4) {
	if !s.brush.shown {
		return
	}
	for some := range slices.Chunk(particles, batch) {
		s.carry(m, &flight{kept: 1}, s.still[:], some, place)
	}
}

// carry is [flight.carry] for up to a batch, which it also draws.
func (s *emitters) carry(m *Emitter, f *flight, out, particles []Particle, place *mgl64.Mat4) (living int) {
	if !s.brush.shown {
		return f.carry(out, particles)
	}
	quads, tails := s.tray.room(len(particles))
	if living = s.look.carry(f, out, particles, quads); living == 0 {
		return 0
	}
	if quads, tails = quads[:living], tails[:living]; m.Stretch == 0 {
		tails = nil
	}
	turn(quads, tails, out, m, place)
	if err := s.tray.draw(s.brush.style, quads, tails); s.brush.err == nil {
		s.brush.err = err
	}
	return living
}

// styleOf has a stock picture in place of a texture that fails.
func (s *emitters) styleOf(m *Emitter) (style renderer.QuadStyle, err error) {
	style = renderer.QuadStyle{Texture: m.Texture, Picture: m.Picture, Pixelated: m.Pixelated, Additive: m.Additive, Facing: renderer.FacingCamera}
	if m.Stretch != 0 {
		style.Facing = renderer.FacingStreak
	}
	if m.Texture != "" || m.Picture != nil {
		// This also keeps a file loaded between bursts.
		if err = s.canvas.quads.DrawQuads(style, nil); err == nil {
			return style, nil
		}
	}
	if style.Texture, style.Picture = "", dot(); m.Spin != 0 && m.Stretch == 0 {
		style.Picture = puff()
	}
	return style, err
}
