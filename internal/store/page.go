package store

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"
	"sort"
)

// page is a column's part of 1,024 slots.
type page struct {
	// owners has, for each slot, the generation of the entity whose component
	// is there, or 0. One comparison so answers both "alive?" and "present?".
	owners *[pageSize]uint32
	// data is the values. For a large type it is a table of blocks of values, each made on first
	// use, so that a large and rare component costs little.
	data address

	shared bool // owners is that of other columns too; see share.go
	plain  bool // it is made, is not shared and has no blocks, so any slot can be claimed as it stands
}

// noOwners stands in for every page not yet made. It is never written.
var noOwners [pageSize]uint32

const (
	largestSmall = 128 // bytes; a type above that is large
	blockLimit   = 14  // a block has at most 1<<blockLimit bytes, or else one value
)

// blockBits says how many values of a large type lie side by side, as a power of two.
func blockBits(size uintptr) uint32 { return uint32(max(0, blockLimit-bits.Len(uint(size-1)))) }

func (c *Column) isLarge() bool { return c.size > largestSmall }

// blockLen returns how many values lie side by side, from each multiple of that number on.
func (c *Column) blockLen() uint32 {
	if c.isLarge() {
		return 1 << blockBits(c.size)
	}
	return pageSize
}

// leftInBlock returns how many slots from i on lie in its block of so many.
func leftInBlock(i, blockLen uint32) uint32 { return blockLen - i&(blockLen-1) }

func (c *Column) owner(i uint32) *uint32 { return &c.pages[i>>pageBits].owners[i&pageMask] }

func (c *Column) hasPage(i uint32) bool {
	return uint(i>>pageBits) < uint(len(c.pages)) && c.pages[i>>pageBits].data != nil
}

func (c *Column) isPlain(i uint32) bool {
	return uint(i>>pageBits) < uint(len(c.pages)) && c.pages[i>>pageBits].plain
}

// claim gives the component to the entity in slot i, and makes room for its value.
func (c *Column) claim(i, gen uint32) {
	if c.isPlain(i) {
		*c.owner(i) = gen
	} else if !c.hasPage(i) || *c.owner(i) != gen {
		c.prepare(i)
		*c.owner(i) = gen
	}
}

// prepare makes room for the values of slot i's block, and lets their owners be written.
func (c *Column) prepare(i uint32) {
	if !c.hasPage(i) {
		c.addPage(i, new([pageSize]uint32), false)
	}
	pg := &c.pages[i>>pageBits]
	if pg.shared {
		c.realm.store.unshare(i, pg.owners)
	}
	if c.isLarge() && *blockOf(pg.data, i, c.size) == nil {
		*blockOf(pg.data, i, c.size) = c.takeBlock()
	}
}

func (c *Column) addPage(i uint32, owners *[pageSize]uint32, shared bool) {
	for len(c.pages) <= int(i>>pageBits) {
		c.pages = append(c.pages, page{owners: &noOwners})
	}
	if c.isLarge() {
		c.pages[i>>pageBits] = page{owners: owners, data: address(&make([]address, pageSize/c.blockLen())[0])}
	} else {
		c.pages[i>>pageBits] = page{owners: owners, data: c.takeBlock(), shared: shared, plain: !shared}
	}
}

// slabs is where a column takes its blocks from, so that a loop reads memory in long
// lines which the processor can fetch ahead. At most an eighth lies unused.
type slabs struct {
	all   []reflect.Value
	spare int // blocks at the end of the last
	made  int // blocks
}

const maxSlab = 64 // blocks

func (c *Column) takeBlock() address {
	length := int(c.blockLen())
	if c.spare == 0 {
		c.spare = min(1+c.made/8, maxSlab)
		c.all = append(c.all, reflect.MakeSlice(reflect.SliceOf(c.typ), c.spare*length, c.spare*length))
	}
	slab := c.all[len(c.all)-1]
	block := offset(slab.UnsafePointer(), uintptr(slab.Len()-c.spare*length)*c.size)
	c.spare, c.made = c.spare-1, c.made+1
	return block
}

// Holder returns a function that tells whether an address lies inside a component.
func (s *Store) Holder() func(address uintptr) bool {
	var spans [][2]uintptr
	for _, c := range s.columns {
		for _, slab := range c.all {
			if c.size > 0 {
				spans = append(spans, [2]uintptr{slab.Pointer(), slab.Pointer() + uintptr(slab.Len())*c.size})
			}
		}
	}
	slices.SortFunc(spans, func(a, b [2]uintptr) int { return cmp.Compare(a[0], b[0]) })
	return func(address uintptr) bool {
		i := sort.Search(len(spans), func(i int) bool { return spans[i][1] > address })
		return i < len(spans) && spans[i][0] <= address
	}
}
