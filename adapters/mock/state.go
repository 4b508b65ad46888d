package mock

import (
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Mesh is a copy of the state of a live mesh.
type Mesh struct {
	Handle    renderer.MeshHandle
	Spec      renderer.MeshSpec
	Transform mgl64.Mat4
}

// Position returns where the mesh's origin is in the world.
func (m Mesh) Position() mgl64.Vec3 { return m.Transform.Col(3).Vec3() }

// Light is a copy of the state of a live light.
type Light struct {
	Handle renderer.LightHandle
	Spec   renderer.LightSpec
}

// Text is a copy of the state of a live text.
type Text struct {
	Handle renderer.TextHandle
	Spec   renderer.TextSpec
}

// Rect is a copy of the state of a live rectangle.
type Rect struct {
	Handle renderer.RectHandle
	Spec   renderer.RectSpec
}

// Line is a debug line.
type Line struct {
	From, To mgl64.Vec3
	Color    renderer.Color
}

// Mesh returns the mesh of h. ok is false if it is not live.
func (r *Renderer) Mesh(h renderer.MeshHandle) (mesh Mesh, ok bool) {
	spec, transform, ok := r.stage.Mesh(h)
	return Mesh{h, spec, transform}, ok
}

// Meshes returns the live meshes, hidden ones too. They are in the order of
// creation, except that a new one may take the place of a disposed one.
func (r *Renderer) Meshes() []Mesh { return collect(r.stage.MeshHandles(), r.Mesh) }

// Light returns the light of h. ok is false if it is not live.
func (r *Renderer) Light(h renderer.LightHandle) (light Light, ok bool) {
	spec, ok := r.stage.Light(h)
	return Light{h, spec}, ok
}

// Lights returns the live lights, ordered like [Renderer.Meshes].
func (r *Renderer) Lights() []Light { return collect(r.stage.LightHandles(), r.Light) }

// Text returns the text of h. ok is false if it is not live.
func (r *Renderer) Text(h renderer.TextHandle) (text Text, ok bool) {
	spec, ok := r.stage.Text(h)
	return Text{h, spec}, ok
}

// Texts returns the live texts, ordered like [Renderer.Meshes].
func (r *Renderer) Texts() []Text { return collect(r.stage.TextHandles(), r.Text) }

// Rect returns the rectangle of h. ok is false if it is not live.
func (r *Renderer) Rect(h renderer.RectHandle) (rect Rect, ok bool) {
	spec, ok := r.stage.Rect(h)
	return Rect{h, spec}, ok
}

// Rects returns the live rectangles, ordered like [Renderer.Meshes].
func (r *Renderer) Rects() []Rect { return collect(r.stage.RectHandles(), r.Rect) }

func collect[H, T any](handles iter.Seq[H], get func(H) (T, bool)) []T {
	var all []T
	for h := range handles {
		v, _ := get(h)
		all = append(all, v)
	}
	return all
}

// Lines returns the debug lines for the next Draw, or if there are none yet,
// those of the last.
func (r *Renderer) Lines() []Line {
	var lines []Line
	for _, line := range r.stage.Lines() {
		lines = append(lines, Line(line))
	}
	return lines
}

// Camera returns the camera as it was last set.
func (r *Renderer) Camera() renderer.Camera { return r.stage.Camera() }

// ClearColor returns the background as it was last set.
func (r *Renderer) ClearColor() renderer.Color { return r.stage.ClearColor() }

// Frames returns how many calls of Draw have succeeded.
func (r *Renderer) Frames() int { return r.frames }

// Closed reports whether Close has been called.
func (r *Renderer) Closed() bool { return r.stage.Closed() }

// LiveHandles describes, one to a string, all that was created and not disposed
// of. After Close it gives what was left at Close: the leaks.
func (r *Renderer) LiveHandles() []string {
	var live []string
	for _, m := range r.Meshes() {
		shape := m.Spec.Shape.String()
		if m.Spec.Geometry != nil {
			shape = "own geometry"
		}
		live = append(live, fmt.Sprintf("mesh %#x: %s at %.4g", m.Handle, shape, m.Position()))
	}
	for _, l := range r.Lights() {
		live = append(live, fmt.Sprintf("light %#x: %s", l.Handle, l.Spec.Kind))
	}
	for _, t := range r.Texts() {
		live = append(live, fmt.Sprintf("text %#x: %q", t.Handle, t.Spec.Text))
	}
	for _, rect := range r.Rects() {
		live = append(live, fmt.Sprintf("rect %#x: %g by %g", rect.Handle, rect.Spec.Width, rect.Spec.Height))
	}
	return live
}
