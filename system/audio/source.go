package audio

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Source is the component that plays a sound. Make one with [Sound], since the zero value has no
// volume and no pitch. It is removed when the sound ends; remove it earlier to stop, and add it
// anew to start again. For several sounds at once, give the entity children.
type Source struct {
	// Sound is the path of a file, among those that the renderer reads textures from.
	Sound string
	// Volume multiplies the samples: 1 is as recorded. At most 100.
	Volume float64
	// Pitch multiplies the speed: 2 is an octave higher, and 0 stands still. At most 16.
	Pitch float64
	// Group names the volume that the player sets for it. See [Mixer.SetVolume].
	Group string
	// Loop has it start again with no gap.
	Loop bool
	// Time is the seconds into the file. Set it to jump.
	Time float64
	// Fade is the change of Volume that is under way.
	Fade Fade

	// Range, unless 0, places the sound at its entity: it comes from that side, and dies away
	// at this distance from the listener. Within Near it has its full volume.
	Range, Near float64

	// Paused holds it where it is.
	Paused bool
	// Unpausable has it go on while the world is paused, as a menu's music does.
	Unpausable bool
	// Priority decides who is heard if there are too few voices: the highest. Of equals, loops
	// with no Range come first, and then the loudest.
	Priority int
	// DestroyAtEnd has the whole entity go when the sound ends.
	DestroyAtEnd bool
}

// Fade moves a source's Volume evenly. The zero value does nothing.
type Fade struct {
	// To is the volume at the end, and Seconds how long that still takes.
	To, Seconds float64
	// Ends has the sound end with the fade.
	Ends bool
}

// Sound returns a source that plays a file once, as it was recorded, in the group [Effects].
func Sound(path string) Source { return Source{Sound: path, Volume: 1, Pitch: 1, Group: Effects} }

// Looped returns s with Loop set.
func (s Source) Looped() Source {
	s.Loop = true
	return s
}

// In returns s in another group, such as [Music].
func (s Source) In(group string) Source {
	s.Group = group
	return s
}

// Within returns s with a Range. Within 0 is next to nowhere, unlike a Range of 0, which is everywhere.
func (s Source) Within(distance float64) Source {
	const hair = 1e-9
	s.Range = cmp.Or(distance, hair)
	return s
}

// Louder returns s with its Volume multiplied: 0.5 is softer.
func (s Source) Louder(factor float64) Source {
	s.Volume, s.Fade.To = s.Volume*factor, s.Fade.To*factor
	return s
}

// Pitched returns s with its Pitch multiplied.
func (s Source) Pitched(factor float64) Source {
	s.Pitch *= factor
	return s
}

// FadingIn returns s such that it starts silent, and reaches its Volume after some seconds.
func (s Source) FadingIn(seconds float64) Source {
	full := s.Volume
	s.Volume = 0
	s.FadeTo(full, seconds)
	return s
}

// FadeTo moves the Volume over some seconds, in place of any other fade.
func (s *Source) FadeTo(volume, seconds float64) {
	if s.Fade = (Fade{To: volume, Seconds: seconds}); seconds == 0 {
		s.Volume, s.Fade = volume, Fade{}
	}
}

// FadeOut fades to silence, and then ends the sound.
func (s *Source) FadeOut(seconds float64) { s.Fade = Fade{Seconds: seconds, Ends: true} }

// Play spawns an entity that plays s, and goes when that ends. As any entity it ends with its scene, unless
// it is given [world.Persistent]. A sound that is played during a pause is Unpausable, so that menus are heard.
func Play(w *world.World, s Source) entity.Entity {
	return world.SpawnBundle(w, struct{ Source }{s.once(w)})
}

// PlayAt is [Play] at a place in the world. If s has no Range, it gets one of 50.
func PlayAt(w *world.World, s Source, place mgl64.Vec3) entity.Entity {
	s.Range = cmp.Or(s.Range, 50)
	return world.SpawnBundle(w, struct {
		Source
		transform.Transform
	}{s.once(w), transform.At(place.Elem())})
}

func (s Source) once(w *world.World) Source {
	s.DestroyAtEnd, s.Unpausable = true, s.Unpausable || w.Paused()
	return s
}

// Ended is emitted with the entity whose sound has reached its end, or that of a fade that Ends it, in
// repeated frames too. The [Source] is still there, and stays if a listener changes or replaces it.
var Ended = eventbus.NewTopic[entity.ID]("audio.ended")

const mostVolume, mostPitch = 100, 16

func (s *Source) check() error {
	const finite = math.MaxFloat64
	return cmp.Or(
		within("Volume", s.Volume, mostVolume), within("Pitch", s.Pitch, mostPitch), within("Time", s.Time, finite),
		within("Fade.To", s.Fade.To, mostVolume), within("Fade.Seconds", s.Fade.Seconds, finite),
		within("Range", s.Range, finite), within("Near", s.Near, finite),
	)
}

func within(name string, v, most float64) error {
	switch {
	case v >= 0 && v <= most:
		return nil
	case v < 0: // The value is left out, since one that keeps changing would be reported in each frame.
		return fmt.Errorf("%s is negative; use 0 or more", name)
	case v <= math.MaxFloat64:
		return fmt.Errorf("%s is too high; use %v at most", name, most)
	}
	return fmt.Errorf("%s is %v; use a finite number", name, v)
}

// fade moves the Volume on, and reports whether that has ended the sound.
func (s *Source) fade(dt float64) (ended bool) {
	switch f := s.Fade; {
	case f.Seconds > dt+slack:
		s.Volume += (f.To - s.Volume) * dt / f.Seconds
		s.Fade.Seconds -= dt
	case f.Seconds > 0 || f.Ends:
		s.Volume, s.Fade = f.To, Fade{}
		return f.Ends
	}
	return false
}

// slack lets sixty frames of 1/60 s end what takes one second.
const slack = 1e-9

// advance moves the Time on in a sound of some length, and reports whether that is over.
func (s *Source) advance(dt, length float64) (ended bool) {
	s.Time += float64(dt * s.Pitch) // not fused, so that all machines agree
	if s.Loop {
		s.Time = math.Mod(min(s.Time, math.MaxFloat64), length)
		return false
	}
	if ended = s.Time >= length-slack; ended {
		s.Time = length
	}
	return ended
}
