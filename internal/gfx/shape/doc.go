// Package shape turns a mesh's spec into the triangles that adapters draw and pick.
//
// A built-in shape is split into a [Key] and a scale, so that meshes that differ
// only in size share their triangles:
//
//	key, scale := shape.Of(&spec)
//	triangles := key.Build()
package shape
