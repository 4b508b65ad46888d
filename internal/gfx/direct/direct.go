// Package direct leads from a stock adapter to its stage, for what no call of an adapter
// can say, such as the joints of a skin.
//
//	func init() { direct.Through(func(r *Renderer) renderer.Meshes { return r.stage }) }
//
// It goes by the exact type. So nothing passes by the methods of a game's own adapter, though
// that embeds a stock one.
package direct

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

var ways []func(renderer.Meshes) renderer.Meshes

// Through says that a T passes all calls for meshes on, unchanged, to what inner returns.
// T is no interface. It is for an init function.
func Through[T renderer.Meshes](inner func(T) renderer.Meshes) {
	ways = append(ways, func(r renderer.Meshes) renderer.Meshes {
		if outer, ok := r.(T); ok {
			return inner(outer)
		}
		return nil
	})
}

// Stage returns the stage that r is or leads to, or nil.
func Stage(r renderer.Meshes) *stage.Stage {
	for _, way := range ways {
		if inner := way(r); inner != nil {
			return Stage(inner)
		}
	}
	s, _ := r.(*stage.Stage)
	return s
}

// Stock reports whether r is one of Orrery's own adapters. The mock is one, though it leads to
// no stage, since it must hear of every call. It lies a row above, and so goes by its package.
func Stock(r renderer.Meshes) bool {
	const mock = "github.com/orrery-ecs/orrery/adapters/mock"
	t := reflect.TypeOf(r)
	return Stage(r) != nil || t.Kind() == reflect.Pointer && t.Elem().PkgPath() == mock
}

// OfMock returns the stage of the mock that r is or wraps, or nil. It is only for reading, and
// for [SpareQuads]. Package mock sets it, in its init function.
var OfMock = func(renderer.RendererAdapter) *stage.Stage { return nil }

// SpareQuads returns what lends room for n quads, to be filled and given to r's DrawQuads at once. A
// stock adapter then has nothing to copy.
func SpareQuads(r renderer.Quads) func(n int) []renderer.Quad {
	if adapter, ok := r.(renderer.RendererAdapter); ok && Stock(adapter) {
		return cmp.Or(Stage(adapter), OfMock(adapter)).SpareQuads
	}
	var room []renderer.Quad
	return func(n int) []renderer.Quad {
		room = slices.Grow(room[:0], n)
		return room[:n]
	}
}
