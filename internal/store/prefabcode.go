package store

import (
	"reflect"
	"sync/atomic"
)

// treeCode is the bulk of what trees need. Spawn and NewPrefab call it through these fields, so
// that it is not linked into a program whose prefabs are all flat.
type treeCode struct {
	findRefs func(v reflect.Value) []uint64
	boundTo  func(p *Prefab, op string, root *Prefab, depth int) *Prefab
	copyTree func(s *Store, e Entity, p *Prefab)
}

// trees is nil until the first Child, Ref or RelatedTo, and so while there is no tree.
var trees atomic.Pointer[treeCode]

func useTrees() {
	if trees.Load() == nil {
		trees.Store(&treeCode{findRefs, (*Prefab).boundTo, (*Store).copyTree})
	}
}

// refsIn returns the Refs that v holds, or nil.
func refsIn(v reflect.Value) []uint64 {
	if code := trees.Load(); code != nil {
		return code.findRefs(v)
	}
	return nil
}

// bound returns p with its open Refs starting from its own entity. It panics if one leads nowhere.
func (p *Prefab) bound(op string) *Prefab {
	if !p.isOpen() {
		return p
	}
	return trees.Load().boundTo(p, op, p, 0)
}

// complete gives e, which has the parts of p, the rest: its children and pairs, and IDs in
// place of the Refs. Hooks must be waiting, and p must not be open.
func (s *Store) complete(e Entity, p *Prefab) {
	if !p.isFlat() && e.Alive() {
		trees.Load().copyTree(s, e, p)
	}
}
