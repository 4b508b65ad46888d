package rewind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/memento"
	"github.com/orrery-ecs/orrery/internal/registry"
)

// This file is about the state of save.Keep and save.KeepFunc.

// keptList is a world's kept state that snapshots hold.
type keptList struct {
	version      int
	list, byName []*keptState // never edited in place
}

type keptState struct {
	*registry.Entry
	plan   *memento.Plan
	live   reflect.Value // a pointer to the variable
	needed bool          // at the last gather
}

func (m *machine) keptNow() []*keptState {
	k, table := &m.kept, m.host.Kept()
	if k.version == table.Version {
		return k.list
	}
	k.version, k.list = table.Version, nil
	for _, entry := range table.Entries() {
		if !entry.Transient && !entry.NotRewound {
			k.list = append(k.list, &keptState{Entry: entry, plan: memento.PlanOf(entry.Type, memento.AsSave), live: entry.Value.Addr()})
		}
	}
	k.byName = slices.SortedFunc(slices.Values(k.list), func(a, b *keptState) int { return cmp.Compare(a.Name, b.Name) })
	return k.list
}

// gather brings the variables up to date, but for those that are left out.
func (m *machine) gather(without options) error {
	rt := m.store.Runtime()
	m.gathering = true
	defer func() { m.gathering = false }()
	for _, k := range m.keptNow() {
		if k.needed = !without.hasKept(k.Name); !k.needed || k.Gather == nil {
			continue
		}
		if err := rt.Try(rt.Root, "the get of KeepFunc", func() error { k.needed = k.Gather(); return nil }); err != nil {
			return fmt.Errorf("the kept state %q: %w", k.Name, err)
		}
	}
	return nil
}

func (m *machine) scatter() {
	rt := m.store.Runtime()
	for _, k := range m.keptNow() {
		if k.Scatter != nil {
			rt.Guard(rt.Root, "the set of KeepFunc", k.Scatter)
		}
	}
}

// keptCopies is a snapshot's kept state.
type keptCopies struct {
	shelf  *shelf
	copies []namedCopy
	heap   *memento.Heap // nil until a value might need one
}

type namedCopy struct {
	name        string
	notCompared bool
	*keptCopy
}

// keptCopy is one value, which the snapshots of a history share while it does not change.
type keptCopy struct {
	plan         *memento.Plan
	saved        reflect.Value // a pointer
	users, bytes int
}

// shelf recycles copies, and counts their memory.
type shelf struct {
	free    map[*memento.Plan][]*keptCopy
	used    int
	spare   int // bytes of the free
	strings memento.LongStrings
	counts  bool // only a history's does
}

func (sh *shelf) bytes() int { return sh.used + sh.strings.Bytes() }

func (sh *shelf) capture(k *keptState, heap *memento.Heap) (c *keptCopy) {
	if free := sh.free[k.plan]; len(free) > 0 {
		c, sh.free[k.plan] = free[len(free)-1], free[:len(free)-1]
		sh.spare -= c.bytes
	} else {
		c = &keptCopy{plan: k.plan, saved: reflect.New(k.Type)}
	}
	k.plan.Capture(c.saved.UnsafePointer(), k.live.UnsafePointer(), heap)
	if c.users = 1; sh.counts {
		c.bytes = sizeOf[keptCopy]() + int(k.Type.Size()) + k.plan.Extra(c.saved.UnsafePointer())
		sh.used += c.bytes
		sh.strings.Hold(c.plan, c.saved.UnsafePointer())
	}
	return c
}

func (sh *shelf) release(c *keptCopy) {
	if c.users--; c.users > 0 {
		return
	}
	if sh.counts {
		sh.used, sh.spare = sh.used-c.bytes, sh.spare+c.bytes
		sh.strings.Release(c.plan, c.saved.UnsafePointer())
	}
	if sh.free == nil {
		sh.free = map[*memento.Plan][]*keptCopy{}
	}
	sh.free[c.plan] = append(sh.free[c.plan], c)
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

func (kc *keptCopies) release() {
	for _, c := range slices.Backward(kc.copies) { // so that each is likely to get its old use
		kc.shelf.release(c.keptCopy)
	}
	kc.copies = kc.copies[:0]
	if kc.heap != nil {
		kc.heap.Reset()
	}
}

// bytes returns the memory that the shelf does not count.
func (kc *keptCopies) bytes() int {
	bytes := cap(kc.copies) * sizeOf[namedCopy]()
	if kc.heap != nil {
		bytes += sizeOf[memento.Heap]() + kc.heap.Bytes()
	}
	return bytes
}

// named returns the copy of that name, which is likely the i'th, or nil. kc may be nil.
func (kc *keptCopies) named(name string, i int) *keptCopy {
	for k := 0; kc != nil && k < len(kc.copies); k++ {
		if c := kc.copies[(i+k)%len(kc.copies)]; c.name == name {
			return c.keptCopy
		}
	}
	return nil
}

func (kc *keptCopies) take(list []*keptState, like *keptCopies) {
	kc.release()
	for _, k := range list {
		if !k.needed {
			continue
		}
		if kc.heap == nil && !k.plan.Flat() {
			kc.heap = new(memento.Heap)
		}
		c := like.named(k.Name, len(kc.copies))
		if c != nil && c.plan == k.plan && k.plan.Adopt(c.saved.UnsafePointer(), k.live.UnsafePointer()) {
			c.users++
			k.plan.Visit(k.live.UnsafePointer(), kc.heap)
		} else {
			c = kc.shelf.capture(k, kc.heap)
		}
		kc.copies = append(kc.copies, namedCopy{k.Name, k.NotCompared, c})
	}
}

func (kc *keptCopies) fit(list []*keptState) error {
	for i, k := range list {
		if c := kc.named(k.Name, i); c != nil && c.plan != k.plan {
			return fmt.Errorf("the kept state %q was a %v, and is now a %v", k.Name, c.saved.Type().Elem(), k.Type)
		}
	}
	return nil
}

// put sets the variables. As in a load, one of Keep that kc lacks stays, and one of KeepFunc is zero.
func (kc *keptCopies) put(list []*keptState) {
	if kc.heap != nil {
		kc.heap.Restore()
	}
	for i, k := range list {
		switch c := kc.named(k.Name, i); {
		case c != nil && c.plan == k.plan:
			k.plan.Restore(k.live.UnsafePointer(), c.saved.UnsafePointer())
		case k.Gather != nil:
			k.Value.SetZero()
		}
	}
}
