package audio

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

// Groups of sounds. Any other name is a group too.
const (
	// Master has all sounds, whatever their own group.
	Master = "master"
	// Effects is the group that [Sound] gives.
	Effects = "effects"
	// Music is for music, which players like to set apart.
	Music = "music"
)

// Mixer is the service that has the player's volumes, and knows what was heard. None of that is in
// saves or snapshots, so the rules of a game must not depend on it.
type Mixer struct {
	world   *world.World
	volumes map[string]float64
	library *library
	faults  *faults
	output  *output
	voices  *voices
}

// Voice is a source as it was heard in a frame.
type Voice struct {
	Entity entity.ID
	Sound  string
	// Time is the source's as the frame began.
	Time, Pitch float64
	// Left and Right are its volume in each ear, with its groups and its place.
	Left, Right float64
}

func newMixer(w *world.World, set settings) *Mixer {
	m := &Mixer{world: w, volumes: map[string]float64{}, library: newLibrary(w), faults: newFaults(w), output: newOutput(w, set)}
	m.voices = newVoices(set.voices, m.output, m.faults)
	return m
}

// Volume returns a group's volume, at first 1.
func (m *Mixer) Volume(group string) float64 {
	if volume, set := m.volumes[group]; set {
		return volume
	}
	return 1
}

// SetVolume sets what multiplies the volume of each source in a group. A value that is not
// from 0 to 100 is reported as "audio.argument", and changes nothing.
func (m *Mixer) SetVolume(group string, volume float64) {
	if err := within("the volume", volume, mostVolume); err != nil {
		m.world.Report(world.LevelError, "audio.argument", "SetVolume of %q: %w", group, err)
		return
	}
	m.volumes[group] = volume
}

func (m *Mixer) gain(group string) float64 {
	if group == Master {
		return m.Volume(Master)
	}
	return m.Volume(Master) * m.Volume(group)
}

// Load reads a file now, which otherwise the first frame that plays it does, and returns its length.
func (m *Mixer) Load(sound string) (seconds float64, err error) {
	c, err := m.library.get(sound)
	if err != nil {
		return 0, fmt.Errorf("audio: %w", err)
	}
	return c.Seconds(), nil
}

// Played returns how many times a sound has begun to be heard, with a device or without. Going
// round a loop or on after a pause does not count; a jump to another Time does.
func (m *Mixer) Played(sound string) int { return m.voices.played[sound] }

// Voices returns a new list of what was heard in the last real frame, the most important first.
func (m *Mixer) Voices() []Voice {
	var list []Voice
	for _, c := range m.voices.heard {
		list = append(list, c.Voice)
	}
	return list
}
