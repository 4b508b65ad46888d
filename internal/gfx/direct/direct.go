// Package direct leads from a stock adapter to its stage, for what no call of an adapter
// can say, such as the joints of a skin.
//
//	func init() { direct.Through(func(r *Renderer) renderer.Meshes { return r.stage }) }
//
// It goes by the exact type. So nothing passes by the methods of a game's own adapter, though
// that embeds a stock one.
package direct

import (
	"reflect"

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

// OfMock returns the stage of the mock that r is or wraps, or nil. It is only for reading.
// Package mock sets it, in its init function.
var OfMock = func(renderer.RendererAdapter) *stage.Stage { return nil }

var quadWays []func(renderer.Quads) renderer.Quads

// QuadsThrough is [Through] for DrawQuads. inner returns nil while a T does more than pass that on.
func QuadsThrough[T renderer.Quads](inner func(T) renderer.Quads) {
	quadWays = append(quadWays, func(r renderer.Quads) renderer.Quads {
		if outer, ok := r.(T); ok {
			return inner(outer)
		}
		return nil
	})
}

// QuadStage returns the stage that r's quads would go straight to just now, or nil.
func QuadStage(r renderer.Quads) *stage.Stage {
	for _, way := range quadWays {
		if inner := way(r); inner != nil {
			return QuadStage(inner)
		}
	}
	s, _ := r.(*stage.Stage)
	return s
}
