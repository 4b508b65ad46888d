// Package figure lets collisions ask what an entity looks like, without linking the plugin that draws it.
package figure

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/renderer"
)

// Key names triangles. One of its fields is set, unless it is a built-in box.
type Key struct {
	Geometry *renderer.Geometry
	Model    string
	Shape    shape.Key
}

// Figure is triangles at a scale. The zero Figure is none.
type Figure struct {
	Key
	Scale mgl64.Vec3
	// Err says why there is no figure. It is the same value for the same cause.
	Err error
}

// System names the system that is a [Source].
const System = "render.Models"

// Source knows of meshes and models.
type Source interface {
	// FigureOf returns the figure of e's model, or else of its mesh.
	FigureOf(e entity.Entity) Figure
	// TrianglesOf returns those of a built-in shape, or of a model in its rest pose.
	TrianglesOf(key Key) (*renderer.Geometry, error)
	// WatchFigures is [entity.WatchRewrites] for the components that FigureOf reads.
	WatchFigures(fn func(entity.Entity))
}
