package physics3d

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

const debugSystem = "physics3d.DebugLines"

// SetDebugLines shows or hides the outlines of all colliders, where queries find them: green for
// solid ones, and yellow for sensors. That is no state of the game, so loads and rewinds leave it alone.
func (s *Space) SetDebugLines(on bool) { s.lines.on = on }

// DebugLines reports whether the outlines are shown.
func (s *Space) DebugLines() bool { return s.lines.on }

// debugLines draws the outlines. Those of what rests are sent only when one of them changes.
type debugLines struct {
	system.Base
	space           *Space
	on, shown       bool
	resting, moving outlines
	edits           uint64 // the index's count, when resting was sent
}

// outlines is a mesh for the solid colliders, and one for the sensors.
type outlines [2]struct {
	geometry renderer.Geometry
	handle   renderer.MeshHandle
}

var outlineColors = [2]renderer.Color{renderer.Hex(0x30ff60), renderer.Hex(0xffd020)}

func (d *debugLines) OnRender(float64) {
	if !d.on && !d.shown || d.World().Simulating() {
		return
	}
	if !d.on {
		d.OnShutdown()
		return
	}
	d.space.refresh("SetDebugLines")
	if edits := d.space.index.RestingEdits(); !d.shown || edits != d.edits {
		d.shown, d.edits = true, edits
		d.send(&d.resting, false)
	}
	d.send(&d.moving, true)
	lift := towardCamera(d.Renderer())
	for _, handle := range [...]renderer.MeshHandle{d.resting[0].handle, d.resting[1].handle, d.moving[0].handle, d.moving[1].handle} {
		if handle != 0 {
			d.Renderer().SetMeshTransform(handle, lift)
		}
	}
}

// towardCamera returns what brings things a little nearer and leaves them in their places on the screen,
// so that a line is not half lost in the surface that it lies on.
func towardCamera(view renderer.View) mgl64.Mat4 {
	ray := view.ScreenRay(mgl64.Vec2{})
	if isOrthographic := ray.Direction.Sub(view.ScreenRay(mgl64.Vec2{100, 0}).Direction).Len() < 1e-9; isOrthographic {
		return mgl64.Translate3D(ray.Direction.Mul(-0.05).Elem())
	}
	const share = 0.01
	return mgl64.Translate3D(ray.Origin.Mul(share).Elem()).Mul4(mgl64.Scale3D(1-share, 1-share, 1-share))
}

func (d *debugLines) send(to *outlines, moving bool) {
	solids, sensors := &to[0].geometry, &to[1].geometry
	solids.Positions, sensors.Positions = solids.Positions[:0], sensors.Positions[:0]
	for _, p := range d.space.parts {
		if g := solids; p.placed && d.space.index.Moving(p.id) == moving {
			if p.collider.Sensor {
				g = sensors
			}
			g.Positions = p.shape.AppendOutline(g.Positions)
		}
	}
	for i := range to {
		var err error
		switch mesh := &to[i]; {
		case len(mesh.geometry.Positions) == 0:
			d.dispose(&mesh.handle)
		case mesh.handle != 0:
			err = d.Renderer().UpdateGeometry(&mesh.geometry)
		default:
			mesh.geometry.Topology = renderer.Lines
			mesh.handle, err = d.Renderer().CreateMesh(renderer.MeshSpec{
				Geometry: &mesh.geometry, Material: renderer.Material{Color: outlineColors[i], Unlit: true},
			})
		}
		if err != nil && d.on {
			d.on = false
			d.Report(world.LevelError, "physics3d.lines", "the debug lines cannot be drawn, and are switched off: %w", err)
		}
	}
}

func (d *debugLines) dispose(handle *renderer.MeshHandle) {
	if *handle != 0 {
		d.Renderer().DisposeMesh(*handle)
		*handle = 0
	}
}

func (d *debugLines) OnShutdown() {
	for i := range d.resting {
		d.dispose(&d.resting[i].handle)
		d.dispose(&d.moving[i].handle)
	}
	d.shown, d.resting, d.moving = false, outlines{}, outlines{}
}
