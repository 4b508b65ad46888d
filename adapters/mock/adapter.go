package mock

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Poll appends the input that is due to buf.
func (r *Renderer) Poll(buf []renderer.Event) []renderer.Event {
	if r.recording {
		r.record("Poll")
	}
	if r.stage.Closed() {
		return buf
	}
	return r.input.poll(buf)
}

// Draw ends a frame, and counts it in [Renderer.Frames].
func (r *Renderer) Draw() error {
	if r.recording {
		r.record("Draw")
	}
	if err := r.failure("Draw"); err != nil {
		return err
	}
	if err := r.stage.Draw(); err != nil {
		return err
	}
	r.frames++
	return nil
}

// Screenshot returns a picture of the clear colour alone, as large as the screen.
func (r *Renderer) Screenshot() (*image.RGBA, error) {
	if r.recording {
		r.record("Screenshot")
	}
	if err := r.failure("Screenshot"); err != nil {
		return nil, err
	}
	return r.stage.Screenshot()
}

// Close freezes the scene, so that a test can read what was left in it.
func (r *Renderer) Close() error {
	if r.recording {
		r.record("Close")
	}
	if err := r.stage.Close(); err != nil {
		return err
	}
	return r.failure("Close")
}

// Resize implements [renderer.Display].
func (r *Renderer) Resize(width, height int) error {
	if r.recording {
		r.record("Resize", width, height)
	}
	if err := r.failure("Resize"); err != nil {
		return err
	}
	return r.stage.Resize(width, height)
}

// Size implements [renderer.Display].
func (r *Renderer) Size() (width, height int) {
	if r.recording {
		r.record("Size")
	}
	return r.stage.Size()
}

// CreateMesh implements [renderer.Meshes].
func (r *Renderer) CreateMesh(spec renderer.MeshSpec) (renderer.MeshHandle, error) {
	if r.recording {
		r.record("CreateMesh", spec)
	}
	if err := r.failure("CreateMesh"); err != nil {
		return 0, err
	}
	return r.stage.CreateMesh(spec)
}

// SetMesh implements [renderer.Meshes].
func (r *Renderer) SetMesh(h renderer.MeshHandle, spec renderer.MeshSpec) error {
	if r.recording {
		r.record("SetMesh", h, spec)
	}
	if err := r.failure("SetMesh"); err != nil {
		return err
	}
	return r.stage.SetMesh(h, spec)
}

// SetMeshMaterial implements [renderer.Meshes].
func (r *Renderer) SetMeshMaterial(h renderer.MeshHandle, material renderer.Material) error {
	if r.recording {
		r.record("SetMeshMaterial", h, material)
	}
	if err := r.failure("SetMeshMaterial"); err != nil {
		return err
	}
	return r.stage.SetMeshMaterial(h, material)
}

// SetMeshVisible implements [renderer.Meshes].
func (r *Renderer) SetMeshVisible(h renderer.MeshHandle, visible bool) {
	if r.recording {
		r.record("SetMeshVisible", h, visible)
	}
	r.stage.SetMeshVisible(h, visible)
}

// SetMeshPosition implements [renderer.Meshes].
func (r *Renderer) SetMeshPosition(h renderer.MeshHandle, position mgl64.Vec3) {
	if r.recording {
		r.record("SetMeshPosition", h, position)
	}
	r.stage.SetMeshPosition(h, position)
}

// SetMeshTransform implements [renderer.Meshes].
func (r *Renderer) SetMeshTransform(h renderer.MeshHandle, transform mgl64.Mat4) {
	if r.recording {
		r.record("SetMeshTransform", h, transform)
	}
	r.stage.SetMeshTransform(h, transform)
}

// UpdateGeometry implements [renderer.Meshes].
func (r *Renderer) UpdateGeometry(g *renderer.Geometry) error {
	if r.recording {
		r.record("UpdateGeometry", g)
	}
	if err := r.failure("UpdateGeometry"); err != nil {
		return err
	}
	return r.stage.UpdateGeometry(g)
}

// DisposeMesh implements [renderer.Meshes].
func (r *Renderer) DisposeMesh(h renderer.MeshHandle) {
	if r.recording {
		r.record("DisposeMesh", h)
	}
	r.stage.DisposeMesh(h)
}

// CreateLight implements [renderer.Lights].
func (r *Renderer) CreateLight(spec renderer.LightSpec) (renderer.LightHandle, error) {
	if r.recording {
		r.record("CreateLight", spec)
	}
	if err := r.failure("CreateLight"); err != nil {
		return 0, err
	}
	return r.stage.CreateLight(spec)
}

// SetLight implements [renderer.Lights].
func (r *Renderer) SetLight(h renderer.LightHandle, spec renderer.LightSpec) error {
	if r.recording {
		r.record("SetLight", h, spec)
	}
	if err := r.failure("SetLight"); err != nil {
		return err
	}
	return r.stage.SetLight(h, spec)
}

// DisposeLight implements [renderer.Lights].
func (r *Renderer) DisposeLight(h renderer.LightHandle) {
	if r.recording {
		r.record("DisposeLight", h)
	}
	r.stage.DisposeLight(h)
}

// SetCamera implements [renderer.View].
func (r *Renderer) SetCamera(camera renderer.Camera) error {
	if r.recording {
		r.record("SetCamera", camera)
	}
	if err := r.failure("SetCamera"); err != nil {
		return err
	}
	return r.stage.SetCamera(camera)
}

// SetClearColor implements [renderer.View].
func (r *Renderer) SetClearColor(color renderer.Color) {
	if r.recording {
		r.record("SetClearColor", color)
	}
	r.stage.SetClearColor(color)
}

// Pick implements [renderer.View].
func (r *Renderer) Pick(point mgl64.Vec2) (hit renderer.Hit, ok bool) {
	if r.recording {
		r.record("Pick", point)
	}
	return r.stage.Pick(point)
}

// ScreenRay implements [renderer.View].
func (r *Renderer) ScreenRay(point mgl64.Vec2) renderer.Ray {
	if r.recording {
		r.record("ScreenRay", point)
	}
	return r.stage.ScreenRay(point)
}

// WorldToScreen implements [renderer.View].
func (r *Renderer) WorldToScreen(position mgl64.Vec3) (point mgl64.Vec2, ok bool) {
	if r.recording {
		r.record("WorldToScreen", position)
	}
	return r.stage.WorldToScreen(position)
}

// CreateText implements [renderer.Overlay].
func (r *Renderer) CreateText(spec renderer.TextSpec) (renderer.TextHandle, error) {
	if r.recording {
		r.record("CreateText", spec)
	}
	if err := r.failure("CreateText"); err != nil {
		return 0, err
	}
	return r.stage.CreateText(spec)
}

// SetText implements [renderer.Overlay].
func (r *Renderer) SetText(h renderer.TextHandle, spec renderer.TextSpec) error {
	if r.recording {
		r.record("SetText", h, spec)
	}
	if err := r.failure("SetText"); err != nil {
		return err
	}
	return r.stage.SetText(h, spec)
}

// DisposeText implements [renderer.Overlay].
func (r *Renderer) DisposeText(h renderer.TextHandle) {
	if r.recording {
		r.record("DisposeText", h)
	}
	r.stage.DisposeText(h)
}

// CreateRect implements [renderer.Overlay].
func (r *Renderer) CreateRect(spec renderer.RectSpec) (renderer.RectHandle, error) {
	if r.recording {
		r.record("CreateRect", spec)
	}
	if err := r.failure("CreateRect"); err != nil {
		return 0, err
	}
	return r.stage.CreateRect(spec)
}

// SetRect implements [renderer.Overlay].
func (r *Renderer) SetRect(h renderer.RectHandle, spec renderer.RectSpec) error {
	if r.recording {
		r.record("SetRect", h, spec)
	}
	if err := r.failure("SetRect"); err != nil {
		return err
	}
	return r.stage.SetRect(h, spec)
}

// DisposeRect implements [renderer.Overlay].
func (r *Renderer) DisposeRect(h renderer.RectHandle) {
	if r.recording {
		r.record("DisposeRect", h)
	}
	r.stage.DisposeRect(h)
}

// DrawLine implements [renderer.Overlay].
func (r *Renderer) DrawLine(from, to mgl64.Vec3, color renderer.Color) {
	if r.recording {
		r.record("DrawLine", from, to, color)
	}
	r.stage.DrawLine(from, to, color)
}
