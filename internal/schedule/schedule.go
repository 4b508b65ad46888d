// Package schedule puts systems in running order.
package schedule

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Node is one system's claim to a place.
type Node struct {
	Name          string
	Type          reflect.Type
	Priority      int
	After, Before []Ref
}

// Ref points at the system of a name, or else at all systems that have a
// type or meet an interface.
type Ref struct {
	Name string
	Type reflect.Type
	// TypeName stands for a Type that only a file has told of.
	TypeName string
}

// NameOf returns the TypeName of t.
func NameOf(t reflect.Type) string { return t.PkgPath() + "." + t.Name() }

// ByType reports whether r is a reference by type.
func (r Ref) ByType() bool { return r.Type != nil || r.TypeName != "" }

// isOpen reports whether r may point at other types than its Type.
func (r Ref) isOpen() bool {
	return r.TypeName != "" || r.Type != nil && r.Type.Kind() == reflect.Interface
}

// HasType reports whether a reference by type points at the systems of type t.
func (r Ref) HasType(t reflect.Type) bool {
	if r.Type == nil {
		return r.TypeName == NameOf(t)
	}
	return r.Type == t || r.Type.Kind() == reflect.Interface && reflect.PointerTo(t).Implements(r.Type)
}

func (r Ref) among(nodes []Node) (found []int) {
	for i, n := range nodes {
		if r.HasType(n.Type) {
			found = append(found, i)
		}
	}
	return found
}

// ErrCycle is returned when no order meets every After and Before.
var ErrCycle = errors.New("the order of systems has a cycle")

// Sort returns the indices of nodes, which are in the order of adding and have different
// names, in running order: again and again the one that nothing holds back, lowest
// priority first.
func Sort(nodes []Node) ([]int, error) {
	earlier, later := link(nodes)
	waiting := make([]int, len(nodes))
	var ready []int // the next to run is last
	enter := func(i int) {
		at, _ := slices.BinarySearchFunc(ready, i, func(a, b int) int {
			if pa, pb := nodes[a].Priority, nodes[b].Priority; pa > pb || pa == pb && a > b {
				return -1
			}
			return 1
		})
		ready = slices.Insert(ready, at, i)
	}
	for i := range slices.Backward(nodes) {
		if waiting[i] = len(earlier[i]); waiting[i] == 0 {
			enter(i)
		}
	}
	order := make([]int, 0, len(nodes))
	for len(ready) > 0 {
		next := ready[len(ready)-1]
		ready, order = ready[:len(ready)-1], append(order, next)
		for _, i := range later[next] {
			if waiting[i]--; waiting[i] == 0 {
				enter(i)
			}
		}
	}
	if len(order) < len(nodes) {
		return nil, describeCycle(nodes, earlier, waiting)
	}
	return order, nil
}

// link returns, for each node, those that must run earlier and later than it.
func link(nodes []Node) (earlier, later [][]int) {
	earlier, later = make([][]int, len(nodes)), make([][]int, len(nodes))
	named, typed := make(map[string]int, len(nodes)), map[Ref][]int{}
	for i, n := range nodes {
		named[n.Name] = i
	}
	each := func(i int, refs []Ref, fn func(j int)) {
		for _, ref := range refs {
			if !ref.ByType() {
				if j, ok := named[ref.Name]; ok {
					fn(j)
				}
				continue
			}
			if _, known := typed[ref]; !known {
				typed[ref] = ref.among(nodes)
			}
			for _, j := range typed[ref] {
				if j != i { // a system may run after the others of its own type
					fn(j)
				}
			}
		}
	}
	for i, n := range nodes {
		each(i, n.After, func(j int) { earlier[i], later[j] = append(earlier[i], j), append(later[j], i) })
		each(i, n.Before, func(j int) { earlier[j], later[i] = append(earlier[j], i), append(later[i], j) })
	}
	return earlier, later
}

// describeCycle walks back from a stuck node until it meets itself.
func describeCycle(nodes []Node, earlier [][]int, waiting []int) error {
	stuck := func(i int) bool { return waiting[i] > 0 }
	var path []int
	at := slices.IndexFunc(waiting, func(n int) bool { return n > 0 })
	for !slices.Contains(path, at) {
		path = append(path, at)
		at = earlier[at][slices.IndexFunc(earlier[at], stuck)]
	}
	var names []string
	for _, i := range append(path[slices.Index(path, at):], at) {
		names = append(names, nodes[i].Name)
	}
	return fmt.Errorf("%w: %s", ErrCycle, strings.Join(names, " after "))
}
