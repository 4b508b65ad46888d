package stage

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/octree"
	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
)

// crowdSize is the most meshes that a batch may have and still be searched one by one.
const crowdSize = 128

// index knows where the meshes are. It only takes note of changes, and files them when it is
// asked something, so a stage that nobody culls or picks has no tree.
type index struct {
	forest  octree.Forest // by the slots of meshes
	members []member      // likewise
	// common is the tree of all batches but those that are apart, which have their own.
	common octree.Tree
	apart  []*Batch
	// stale has the batches of the common tree that have changes to file.
	stale    []*Batch
	outlines map[*Geometry]*outline
	enrolled uint64 // the number of batches ever
	searches uint64

	// These are kept so that a search allocates nothing.
	slots   []uint32
	marks   []uint64
	batches []*Batch
	seen    []int32
}

// member is where a mesh was when it was filed.
type member struct {
	batch *Batch
	index int
}

// filing is what the index keeps in a batch.
type filing struct {
	unfiled Changes
	stale   bool // it is in index.stale
	apart   bool
	tree    octree.Tree
	// reach is a box around the geometry, whose Version was reachOf.
	reach   octree.Box
	reachOf uint64
	serial  uint64 // less for an older batch
	foundBy uint64 // the last search that did
	// pickedAt is the Version at the last pick, and calmPicks how many there were since much changed.
	pickedAt  uint64
	calmPicks int
}

// outline is what the index keeps for a geometry.
type outline struct {
	batches []*Batch // those that have been measured
	facets  facets
}

func (x *index) outlineOf(g *Geometry) *outline {
	o := x.outlines[g]
	if o == nil {
		o = &outline{}
		put(&x.outlines, g, o)
	}
	return o
}

// admit must follow the adding of a mesh to a batch.
func (x *index) admit(b *Batch) {
	if b.serial == 0 {
		x.enrolled++
		b.serial = x.enrolled
		x.noteAll(b)
	}
	if !b.apart && !b.Hidden && (len(b.meshes) > crowdSize || b.mayStray()) {
		b.apart, b.unfiled.Few = true, false
		x.apart = append(x.apart, b)
	}
}

// mayStray reports whether the batch is Unbounded, or may come to be.
func (b *Batch) mayStray() bool { return b.Shader != nil }

func (x *index) note(b *Batch, i int) {
	b.unfiled.Note(i, len(b.meshes))
	x.list(b)
}

func (x *index) noteAll(b *Batch) {
	b.unfiled.Few = false
	b.Version++
	x.list(b)
}

func (x *index) list(b *Batch) {
	if !b.stale && !b.apart && !b.Hidden {
		b.stale, x.stale = true, append(x.stale, b)
	}
}

// regrown must follow a change of a geometry.
func (x *index) regrown(g *Geometry) {
	if o := x.outlines[g]; o != nil {
		for _, b := range o.batches {
			x.measure(b)
		}
	}
}

// file brings a batch's meshes to their places in its tree.
func (x *index) file(b *Batch) {
	if x.measure(b); b.unfiled.Few {
		for _, i := range b.unfiled.Indices {
			if int(i) < len(b.meshes) {
				x.fileMesh(b, int(i))
			}
		}
	} else {
		for i := range b.meshes {
			x.fileMesh(b, i)
		}
	}
	b.unfiled.Reset()
}

func (x *index) fileMesh(b *Batch, i int) {
	slot, tree := slotmap.Index(b.meshes[i]), &x.common
	if b.apart {
		tree = &b.tree
	}
	if missing := int(slot) + 1 - len(x.members); missing > 0 {
		x.members = append(x.members, make([]member, missing)...)
	}
	x.members[slot] = member{b, i}
	x.forest.Put(tree, slot, b.worldBox(i))
}

// fileStale files the changes to the common tree, but for the batches that can wait.
func (x *index) fileStale(canWait func(*Batch) bool) {
	x.stale = slices.DeleteFunc(x.stale, func(b *Batch) bool {
		if canWait(b) {
			return false
		}
		x.file(b)
		b.stale = false
		return true
	})
}

// drop must follow the taking of a mesh from its batch.
func (x *index) drop(slot uint32) {
	if int(slot) < len(x.members) {
		x.forest.Remove(slot)
		x.members[slot] = member{}
	}
}

// sweep forgets what the stage has released.
func (x *index) sweep() {
	released := func(b *Batch) bool { return b.Released }
	for _, b := range x.apart {
		if b.Released {
			x.forest.Fell(&b.tree)
		}
	}
	x.apart, x.stale = slices.DeleteFunc(x.apart, released), slices.DeleteFunc(x.stale, released)
	for g, o := range x.outlines {
		if o.batches = slices.DeleteFunc(o.batches, released); g.Released {
			delete(x.outlines, g)
		}
	}
	clear(x.batches)
}
