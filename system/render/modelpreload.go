package render

import (
	"errors"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/world"
)

// Preload is the component that reads model files off the game's goroutine, and keeps them
// for as long as its entity is active. [Preloaded] says how far it is.
//
//	level := w.Spawn(render.Preload{Paths: []string{"castle.glb", "knight.glb"}})
//
// A [Model] that names a file which is still being read waits for it. Files that fail are
// reported when all are done. The frame of that depends on the speed of the machine, so a
// game that acts on it repeats only with Frames.
type Preload struct {
	// Paths are as a Model's Path. The adapter's file system must allow reads from two goroutines.
	Paths []string
	// PBR also decodes the textures that only a Model's PBR shows, as happens anyway if the scene
	// has an Environment when a file is first asked for. Otherwise the first frame that shows them does.
	PBR bool `json:",omitempty"`
	// Frames, if above 0, makes the load take exactly so many frames, as a test or a
	// recording needs. The last of them waits for what is left.
	Frames int `json:",omitempty"`
	// Frame counts up to Frames. It starts again at 0 when Paths is edited.
	Frame int `json:",omitempty"`
}

// Preloaded returns how far e's [Preload] is, from 0 to 1, and whether each of its files has
// been read or has failed. If e is inactive or has none, there is nothing to wait for. It
// panics if [Plugin] is not mounted.
func Preloaded(w *world.World, e entity.Entity) (share float64, done bool) {
	s := modelsOf(w, "Preloaded").preloads
	if !s.set.Has(e) {
		return 1, true
	}
	p := entity.Get[Preload](e)
	return s.open(e, p).poll(p)
}

// preloads holds the files of each Preload.
type preloads struct {
	world        *world.World
	library      *library
	environments *environments
	set          *entity.Set
	batches      []*batch
	counted      *entity.Private[[]string] // the Paths that a Frame is of; it outlasts the batch of an inactive entity
	faults       *fault.Log
}

// batch is the files of one Preload.
type batch struct {
	entity entity.Entity
	paths  []string
	files  []*modelFile
	told   bool // its errors have been noted
}

func newPreloads(w *world.World, files *library, around *environments) *preloads {
	return &preloads{
		world: w, library: files, environments: around, set: w.Track(entity.Query{Required: entity.Types(Preload{})}),
		counted: entity.NewPrivate[[]string](w.Store()), faults: fault.NewLog(w),
	}
}

// open brings e's batch up to date with p's Paths.
func (s *preloads) open(e entity.Entity, p *Preload) *batch {
	i := slices.IndexFunc(s.batches, func(b *batch) bool { return b.entity == e })
	if i < 0 {
		i, s.batches = len(s.batches), append(s.batches, &batch{entity: e})
	}
	if counted := s.counted.Get(e); counted == nil || !slices.Equal(*counted, p.Paths) {
		if counted != nil { // Otherwise it is new, and may come half done from a save.
			p.Frame = 0
		}
		*s.counted.Ensure(e) = slices.Clone(p.Paths)
	}
	b := s.batches[i]
	if !slices.Equal(b.paths, p.Paths) {
		s.release(b)
		*b = batch{entity: e, paths: slices.Clone(p.Paths)}
		for _, name := range b.paths {
			if name != "" {
				b.files = append(b.files, s.library.holdSoon(name, s.world.Renderer(), p.PBR || s.environments.present()))
			}
		}
	}
	return b
}

func (s *preloads) release(b *batch) {
	for _, file := range b.files {
		s.library.release(file)
	}
}

// advance ends a frame, which may be one that does not count.
func (s *preloads) advance(counts bool) {
	for e, p := range entity.Each[Preload](s.set) {
		b := s.open(e, p)
		if counts && p.Frame < p.Frames {
			p.Frame++
		}
		if _, done := b.poll(p); done && !b.told {
			b.told = true
			s.faults.Note(e, b.err())
		}
	}
	s.batches = slices.DeleteFunc(s.batches, func(b *batch) bool {
		gone := !s.set.Has(b.entity)
		if gone {
			s.release(b)
			s.faults.Forget(b.entity)
		}
		return gone
	})
}

func (b *batch) poll(p *Preload) (share float64, done bool) {
	paced := p.Frames > 0
	if paced && p.Frame < p.Frames {
		return float64(max(p.Frame, 0)) / float64(p.Frames), false
	}
	done = true
	for _, file := range b.files {
		if file.job == nil || paced || file.job.ended() {
			file.wait()
			share++
		} else {
			share, done = share+file.job.progress(), false
		}
	}
	if done {
		return 1, true
	}
	return share / float64(len(b.files)), false
}

func (b *batch) err() error {
	var all []error
	for _, file := range b.files {
		if file.err != nil && !slices.Contains(all, file.err) {
			all = append(all, file.err)
		}
	}
	return errors.Join(all...)
}
