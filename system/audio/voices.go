package audio

import (
	"cmp"
	"math"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/audio/internal/clip"
	"github.com/orrery-ecs/orrery/system/audio/internal/mix"
)

const (
	// inaudible is the volume below which a source needs no voice.
	inaudible = 1e-4
	// leeway is the seconds that a voice may be off after a rewind. So a rollback, which
	// moves a sound by a few frames or none, does not start it again.
	leeway = 0.1
)

// candidate is a source in one real frame.
type candidate struct {
	Voice
	clip         *clip.Clip
	next         float64 // its Time in the next frame
	priority     int
	loop, placed bool
	held, ends   bool
	track        *track
}

// track is what is known of a source from the real frames before. It goes by the entity's ID, and is no
// entity.Private, since it must outlast a rollback that destroys the entity and spawns it again.
type track struct {
	clip   *clip.Clip
	sound  string
	next   float64 // the Time that the source should have
	off    float64 // how far rewinds have moved the source from its voice
	played bool
	voice  mix.ID
	levels mix.Levels
	// seen and heard are the last turns in which it was offered, and chosen.
	seen, heard uint64
}

// voices chooses the sources that are heard, and has the output follow them.
type voices struct {
	most   int
	output *output
	faults *faults
	leapt  bool // frames have been undone or simulated since the last real one

	turn           uint64
	tracks         map[entity.ID]*track
	spare          []*track
	offered, heard []candidate
	played         map[string]int
}

func newVoices(most int, out *output, f *faults) *voices {
	return &voices{most: most, output: out, faults: f, turn: 1, tracks: map[entity.ID]*track{}, played: map[string]int{}}
}

// offer takes each good source, once in a real frame.
func (v *voices) offer(c candidate) {
	t := v.trackOf(c.Entity)
	if t.clip != c.clip || v.jumped(t, &c) {
		v.silence(t)
		*t = track{clip: c.clip, sound: c.Sound}
	}
	t.next, t.seen, c.track = c.next, v.turn, t
	if c.ends {
		t.next = math.Inf(1) // whatever follows is a new start
	}
	if max(c.Left, c.Right) > inaudible {
		v.offered = append(v.offered, c)
	}
}

func (v *voices) trackOf(id entity.ID) *track {
	t := v.tracks[id]
	if t != nil {
		return t
	}
	if last := len(v.spare) - 1; last >= 0 {
		t, v.spare = v.spare[last], v.spare[:last]
	} else {
		t = &track{}
	}
	v.tracks[id] = t
	return t
}

func (v *voices) jumped(t *track, c *candidate) bool {
	by := c.Time - t.next
	if !v.leapt || math.IsInf(by, 0) {
		return by != 0
	}
	if c.loop {
		by = math.Remainder(by, c.clip.Seconds())
	}
	t.off += by
	return math.Abs(t.off) > leeway
}

// cast ends a real frame.
func (v *voices) cast() {
	slices.SortFunc(v.offered, byImportance)
	v.heard, v.offered = v.offered[:min(len(v.offered), v.most)], v.heard[:0]
	for i := range v.heard {
		v.heard[i].track.heard = v.turn
	}
	for id, t := range v.tracks {
		for _, fault := range v.output.damage {
			if fault.Voice == t.voice {
				v.faults.noteDamage(id, t.sound, fault.Err)
			}
		}
		if t.heard != v.turn || v.output.stalled() {
			v.silence(t)
		}
		if t.seen != v.turn {
			*t, v.spare = track{}, append(v.spare, t)
			delete(v.tracks, id)
		}
	}
	for i := range v.heard {
		v.sound(&v.heard[i])
	}
	v.turn, v.leapt = v.turn+1, false
}

func byImportance(a, b candidate) int {
	return cmp.Or(
		cmp.Compare(b.priority, a.priority), cmp.Compare(b.backdrop(), a.backdrop()),
		cmp.Compare(max(b.Left, b.Right), max(a.Left, a.Right)), cmp.Compare(a.age(), b.age()), cmp.Compare(a.Entity, b.Entity),
	)
}

// backdrop is 1 for such as music, which would be missed more than one shot of many.
func (c *candidate) backdrop() int {
	if c.loop && !c.placed {
		return 1
	}
	return 0
}

// age has a new sound take the voice of an old one, but loops not take turns.
func (c *candidate) age() float64 {
	if c.loop {
		return 0
	}
	return c.Time
}

func (v *voices) sound(c *candidate) {
	t := c.track
	if !t.played {
		t.played = true
		v.played[c.Sound]++
	}
	desk := v.output.deskForSound()
	if desk == nil {
		return
	}
	levels := mix.Levels{Left: float32(c.Left), Right: float32(c.Right), Pitch: c.Pitch, Loop: c.loop, Mono: c.placed}
	if levels.Loop != t.levels.Loop {
		v.silence(t) // the device may be on the other side of the end
	}
	if t.voice == 0 {
		t.voice, t.off = desk.Start(c.clip, c.Time, levels), 0
	} else if levels != t.levels {
		desk.Set(t.voice, levels)
	}
	if t.levels = levels; c.ends {
		desk.Release(t.voice)
		t.voice = 0
	}
}

func (v *voices) silence(t *track) {
	if t.voice != 0 && v.output.desk != nil {
		v.output.desk.Stop(t.voice)
	}
	t.voice = 0
}
