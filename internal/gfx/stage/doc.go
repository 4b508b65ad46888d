// Package stage is the retained scene that every adapter keeps. It validates
// specs, hands out handles, groups like meshes into batches, projects and picks,
// all in plain Go, so that the adapters agree by construction.
//
// An adapter forwards its setters to a Stage, and the painter reads it back to draw:
//
//	s := stage.Reading(files)
//	h, err := s.CreateMesh(renderer.MeshSpec{})
//	for _, batch := range s.Batches() {
//		// one instanced draw
//	}
//	err = s.Draw() // ends the frame
//
// Methods that share a name with one of renderer.RendererAdapter keep its contract.
package stage
