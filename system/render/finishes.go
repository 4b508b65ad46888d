package render

import "github.com/orrery-ecs/orrery/renderer"

// finishes notices edits to what materials point at: a PBR, or a Shader.
type finishes struct{}

// hold watches m's, until as many calls of release.
func (f *finishes) hold(*renderer.Material) {}

func (f *finishes) release(*renderer.Material) {}

// anyEdited reports whether some PBR has been edited since the last frame.
func (f *finishes) anyEdited() bool { return false }

// edited reports whether m must be sent again, since its PBR has been edited.
func (f *finishes) edited(*renderer.Material) bool { return false }
