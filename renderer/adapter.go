package renderer

import (
	"errors"
	"image"
	"io/fs"

	"github.com/go-gl/mathgl/mgl64"
)

var (
	// ErrClosed is returned by a call on an adapter that has been closed.
	ErrClosed = errors.New("renderer: the adapter is closed")

	// ErrInvalidSpec is wrapped by the error for a value that cannot be drawn,
	// such as a negative size or a NaN. The message names the field.
	ErrInvalidSpec = errors.New("renderer: invalid spec")
)

// RendererAdapter keeps a scene and draws it. It may be used from any
// goroutine, but from one at a time. A call that returns an error changes nothing.
type RendererAdapter interface {
	Display
	Meshes
	Lights
	View
	Overlay
}

// Display is the window: its frames, its input and its life.
type Display interface {
	// Poll appends the input since the last call to buf, oldest first.
	Poll(buf []Event) []Event
	// Draw shows the scene as it now stands. With vsync it waits for the display.
	Draw() error
	// Size returns the size of the screen in points. Both are at least 1.
	Size() (width, height int)
	// Resize asks for a screen of this size in points, 1 to 16384 each way.
	// A window manager may overrule it.
	Resize(width, height int) error
	// Screenshot returns a new, opaque picture of the scene as it now stands,
	// in pixels: on a HiDPI display it is larger than Size.
	Screenshot() (*image.RGBA, error)
	// Close frees everything. Afterwards calls do nothing, and those that can
	// fail return ErrClosed. Closing again returns nil.
	Close() error
}

// Meshes are the solid things in the world. Meshes of one shape and texture
// are drawn together, whatever their size and colour.
type Meshes interface {
	// CreateMesh adds a mesh at the origin. It fails on an invalid spec and on
	// a texture that cannot be read.
	CreateMesh(spec MeshSpec) (MeshHandle, error)
	// SetMesh replaces the spec of a mesh and keeps its transform.
	SetMesh(h MeshHandle, spec MeshSpec) error
	// SetMeshMaterial replaces only MeshSpec.Material.
	SetMeshMaterial(h MeshHandle, material Material) error
	// SetMeshVisible replaces only MeshSpec.Hidden.
	SetMeshVisible(h MeshHandle, visible bool)
	// SetMeshPosition moves a mesh and keeps its rotation and scale.
	SetMeshPosition(h MeshHandle, position mgl64.Vec3)
	// SetMeshTransform places a mesh by an affine local-to-world matrix. The
	// zero matrix counts as the identity.
	SetMeshTransform(h MeshHandle, transform mgl64.Mat4)
	// UpdateGeometry reads g again after an edit, for every mesh that uses it.
	// It may be called each frame. If no mesh uses g, it does nothing.
	UpdateGeometry(g *Geometry) error
	// DisposeMesh removes a mesh.
	DisposeMesh(h MeshHandle)
}

// Lights light the meshes. While a scene has none, not even one that is off,
// it is lit by a default sun and sky.
type Lights interface {
	// CreateLight adds a light. It fails on an invalid spec.
	CreateLight(spec LightSpec) (LightHandle, error)
	// SetLight replaces the spec of a light.
	SetLight(h LightHandle, spec LightSpec) error
	// DisposeLight removes a light.
	DisposeLight(h LightHandle)
}

// View is the camera, and the mapping between the screen and the world. Its
// answers follow the scene at once, without waiting for Draw.
type View interface {
	// SetCamera replaces the camera, which starts as the zero Camera.
	SetCamera(camera Camera) error
	// SetClearColor sets the background. The zero Color is a dark blue-grey.
	SetClearColor(color Color)
	// Pick returns the nearest visible mesh under a screen point. It tests
	// triangles, so the clear parts of a texture count as solid.
	Pick(point mgl64.Vec2) (hit Hit, ok bool)
	// ScreenRay returns the ray from the camera through a screen point.
	ScreenRay(point mgl64.Vec2) Ray
	// WorldToScreen returns where a place appears, which may be off the screen.
	// ok is false if it is behind the camera.
	WorldToScreen(position mgl64.Vec3) (point mgl64.Vec2, ok bool)
}

// Overlay is the HUD, drawn over the world, and debug lines. Lower layers are
// drawn first; within a layer rectangles come before texts, and older before newer.
type Overlay interface {
	// CreateText adds a text. It fails on an invalid spec.
	CreateText(spec TextSpec) (TextHandle, error)
	// SetText replaces the spec of a text.
	SetText(h TextHandle, spec TextSpec) error
	// DisposeText removes a text.
	DisposeText(h TextHandle)
	// CreateRect adds a filled rectangle. It fails on an invalid spec.
	CreateRect(spec RectSpec) (RectHandle, error)
	// SetRect replaces the spec of a rectangle.
	SetRect(h RectHandle, spec RectSpec) error
	// DisposeRect removes a rectangle.
	DisposeRect(h RectHandle)
	// DrawLine shows a thin line in the world for the next Draw only, and in
	// screenshots of that frame. Meshes hide it. The zero Color is white.
	DrawLine(from, to mgl64.Vec3, color Color)
}

// FileSource is an optional ability of an adapter: it tells where its textures
// come from, so that models can be read from the same place. [As] finds it.
type FileSource interface {
	// Files returns the adapter's file system, or nil for the operating system's.
	Files() fs.FS
}
