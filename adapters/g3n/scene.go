package g3n

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Size implements [renderer.Display].
func (r *Renderer) Size() (width, height int) {
	return r.stage.Size()
}

// CreateMesh implements [renderer.Meshes].
func (r *Renderer) CreateMesh(spec renderer.MeshSpec) (renderer.MeshHandle, error) {
	return r.stage.CreateMesh(spec)
}

// SetMesh implements [renderer.Meshes].
func (r *Renderer) SetMesh(h renderer.MeshHandle, spec renderer.MeshSpec) error {
	return r.stage.SetMesh(h, spec)
}

// SetMeshMaterial implements [renderer.Meshes].
func (r *Renderer) SetMeshMaterial(h renderer.MeshHandle, material renderer.Material) error {
	return r.stage.SetMeshMaterial(h, material)
}

// SetMeshVisible implements [renderer.Meshes].
func (r *Renderer) SetMeshVisible(h renderer.MeshHandle, visible bool) {
	r.stage.SetMeshVisible(h, visible)
}

// SetMeshPosition implements [renderer.Meshes].
func (r *Renderer) SetMeshPosition(h renderer.MeshHandle, position mgl64.Vec3) {
	r.stage.SetMeshPosition(h, position)
}

// SetMeshTransform implements [renderer.Meshes].
func (r *Renderer) SetMeshTransform(h renderer.MeshHandle, transform mgl64.Mat4) {
	r.stage.SetMeshTransform(h, transform)
}

// UpdateGeometry implements [renderer.Meshes].
func (r *Renderer) UpdateGeometry(g *renderer.Geometry) error {
	return r.stage.UpdateGeometry(g)
}

// DisposeMesh implements [renderer.Meshes].
func (r *Renderer) DisposeMesh(h renderer.MeshHandle) {
	r.stage.DisposeMesh(h)
}

// CreateLight implements [renderer.Lights].
func (r *Renderer) CreateLight(spec renderer.LightSpec) (renderer.LightHandle, error) {
	return r.stage.CreateLight(spec)
}

// SetLight implements [renderer.Lights].
func (r *Renderer) SetLight(h renderer.LightHandle, spec renderer.LightSpec) error {
	return r.stage.SetLight(h, spec)
}

// DisposeLight implements [renderer.Lights].
func (r *Renderer) DisposeLight(h renderer.LightHandle) {
	r.stage.DisposeLight(h)
}

// SetCamera implements [renderer.View].
func (r *Renderer) SetCamera(camera renderer.Camera) error {
	return r.stage.SetCamera(camera)
}

// SetClearColor implements [renderer.View].
func (r *Renderer) SetClearColor(color renderer.Color) {
	r.stage.SetClearColor(color)
}

// Pick implements [renderer.View].
func (r *Renderer) Pick(point mgl64.Vec2) (hit renderer.Hit, ok bool) {
	return r.stage.Pick(point)
}

// ScreenRay implements [renderer.View].
func (r *Renderer) ScreenRay(point mgl64.Vec2) renderer.Ray {
	return r.stage.ScreenRay(point)
}

// WorldToScreen implements [renderer.View].
func (r *Renderer) WorldToScreen(position mgl64.Vec3) (point mgl64.Vec2, ok bool) {
	return r.stage.WorldToScreen(position)
}

// CreateText implements [renderer.Overlay].
func (r *Renderer) CreateText(spec renderer.TextSpec) (renderer.TextHandle, error) {
	return r.stage.CreateText(spec)
}

// SetText implements [renderer.Overlay].
func (r *Renderer) SetText(h renderer.TextHandle, spec renderer.TextSpec) error {
	return r.stage.SetText(h, spec)
}

// DisposeText implements [renderer.Overlay].
func (r *Renderer) DisposeText(h renderer.TextHandle) {
	r.stage.DisposeText(h)
}

// CreateRect implements [renderer.Overlay].
func (r *Renderer) CreateRect(spec renderer.RectSpec) (renderer.RectHandle, error) {
	return r.stage.CreateRect(spec)
}

// SetRect implements [renderer.Overlay].
func (r *Renderer) SetRect(h renderer.RectHandle, spec renderer.RectSpec) error {
	return r.stage.SetRect(h, spec)
}

// DisposeRect implements [renderer.Overlay].
func (r *Renderer) DisposeRect(h renderer.RectHandle) {
	r.stage.DisposeRect(h)
}

// DrawLine implements [renderer.Overlay].
func (r *Renderer) DrawLine(from, to mgl64.Vec3, color renderer.Color) {
	r.stage.DrawLine(from, to, color)
}
