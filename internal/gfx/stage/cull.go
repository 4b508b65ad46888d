package stage

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
)

// sampleSize is how many meshes tell whether most of a batch is seen.
const sampleSize = 16

// BatchesIn returns the batches, oldest first, of which something may be in a volume. None is
// hidden or empty. The slice is good until the next call.
func (s *Stage) BatchesIn(v *Volume) []*Batch {
	x := &s.index
	x.fileStale(func(b *Batch) bool { return !b.unfiled.Few && x.mostlyIn(b, v) })
	x.searches++
	clear(x.batches)
	x.batches = x.batches[:0]
	x.slots = x.forest.Within(x.common, v.sides(), x.slots[:0])
	for _, slot := range x.slots {
		x.find(x.members[slot].batch)
	}
	for _, unasked := range [...][]*Batch{x.stale, x.apart} {
		for _, b := range unasked {
			x.find(b)
		}
	}
	slices.SortFunc(x.batches, func(a, b *Batch) int { return cmp.Compare(a.serial, b.serial) })
	return x.batches
}

func (x *index) find(b *Batch) {
	if b.foundBy != x.searches && len(b.meshes) > 0 {
		b.foundBy, x.batches = x.searches, append(x.batches, b)
	}
}

// mostlyIn reports whether a sample says that most of a batch is in a volume. To draw it all
// then costs less than to find out the rest, above all if it moves.
func (x *index) mostlyIn(b *Batch, v *Volume) bool {
	if len(b.meshes) <= sampleSize {
		return false
	}
	x.measure(b)
	const golden = 0x9e3779b9 // Its multiples fall into step with no grid.
	for in, out, at := 0, 0, uint32(0); out < sampleSize/2; at += golden {
		if box := b.worldBox(int(uint64(at) * uint64(len(b.meshes)) >> 32)); box.Outside(v.sides()) {
			out++
		} else if in++; in > sampleSize/2 {
			return true
		}
	}
	return false
}

// Seen returns, in rising order, which meshes of a batch may be in a volume; or else that all
// should be drawn. The batch is not hidden. The slice is good until the next call.
func (s *Stage) Seen(b *Batch, v *Volume) (indices []int32, all bool) {
	x := &s.index
	if b.Unbounded() || x.mostlyIn(b, v) {
		return nil, true
	}
	if len(b.meshes) <= crowdSize {
		x.testEach(b, v)
	} else {
		x.search(b, v)
	}
	return x.seen, len(x.seen) == len(b.meshes)
}

// EachSeen visits what [Stage.Seen] gives.
func (s *Stage) EachSeen(b *Batch, v *Volume) iter.Seq[int] {
	return func(yield func(int) bool) {
		seen, all := s.Seen(b, v)
		count := len(seen)
		if all {
			count = len(b.meshes)
		}
		for i := range count {
			if !all {
				i = int(seen[i])
			}
			if !yield(i) {
				return
			}
		}
	}
}

func (x *index) testEach(b *Batch, v *Volume) {
	x.measure(b)
	x.seen = x.seen[:0]
	for i := range b.meshes {
		if box := b.worldBox(i); b.Unbounded() || !box.Outside(v.sides()) {
			x.seen = append(x.seen, int32(i))
		}
	}
}

// search is testEach for a batch that is apart. It sorts by setting bits.
func (x *index) search(b *Batch, v *Volume) {
	x.file(b)
	x.seen, x.slots = x.seen[:0], x.forest.Within(b.tree, v.sides(), x.slots[:0])
	if missing := len(b.meshes)/64 + 1 - len(x.marks); missing > 0 {
		x.marks = append(x.marks, make([]uint64, missing)...)
	}
	first := len(x.marks)
	for _, slot := range x.slots {
		i := x.members[slot].index
		x.marks[i/64] |= 1 << (i % 64)
		first = min(first, i/64)
	}
	for w := first; len(x.seen) < len(x.slots); w++ {
		for ; x.marks[w] != 0; x.marks[w] &= x.marks[w] - 1 {
			x.seen = append(x.seen, int32(64*w+bits.TrailingZeros64(x.marks[w])))
		}
	}
}

// InView visits, batch by batch, the meshes that are not hidden and whose boxes the camera may
// see. It tests every one, and so needs no tree.
func (s *Stage) InView() iter.Seq2[*Batch, renderer.MeshHandle] {
	return func(yield func(*Batch, renderer.MeshHandle) bool) {
		v := VolumeOf(s.view.Matrix(), false)
		for _, b := range s.assets.batches {
			if b.Hidden || len(b.meshes) == 0 {
				continue
			}
			s.index.testEach(b, &v)
			for _, i := range s.index.seen {
				if !yield(b, b.meshes[i]) {
					return
				}
			}
		}
	}
}
