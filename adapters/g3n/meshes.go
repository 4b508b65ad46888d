//go:build cgo

package g3n

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

const maxLamps = 32

// The first shader input of each buffer; see shaders/mesh.glsl.
const (
	vertexInputs = 0
	poseInputs   = 4
	lookInputs   = 7
	allInputs    = 10
)

// meshPass draws the batches of a stage, each with one instanced call.
type meshPass struct {
	gl    *device
	array uint32
	// Most scenes have one directional light, and shade faster without the loop.
	oneSun, anyLamps meshPrograms
	programs         *meshPrograms // one of those, for this frame
	current          *meshProgram
	store            store

	lighting stage.Lighting
	eye      mgl32.Vec4

	// The blended meshes of a frame, far to near.
	order   []blended
	poses   []stage.Pose
	looks   []stage.Look
	buffers instanceBuffers
}

type meshPrograms struct{ plain, textured meshProgram }

type meshProgram struct {
	*gls.Program
	worldToClip, eye, ambient, ambientSlope, lamps, lampCount, style, repeat int32
}

type blended struct {
	depth float32
	batch int32
	index int32
}

func newMeshPass(gl *device) (*meshPass, error) {
	m := &meshPass{
		gl: gl, array: gl.newVertexArray(poseInputs, allInputs-poseInputs),
		store: newStore(gl), buffers: newInstanceBuffers(gl),
	}
	return m, errors.Join(m.oneSun.build(gl, "#define ONE_SUN\n"), m.anyLamps.build(gl, ""))
}

func (p *meshPrograms) build(gl *device, defines string) error {
	return errors.Join(p.plain.build(gl, defines), p.textured.build(gl, defines+"#define TEXTURED\n"))
}

func (p *meshProgram) build(gl *device, defines string) (err error) {
	if p.Program, err = newProgram(gl, fmt.Sprintf("#define MAX_LAMPS %d\n%s%s", maxLamps, defines, meshShader)); err != nil {
		return err
	}
	at := p.GetUniformLocation
	p.worldToClip, p.eye, p.style, p.repeat = at("worldToClip"), at("eye"), at("style"), at("repeat")
	p.ambient, p.ambientSlope, p.lamps, p.lampCount = at("ambient"), at("ambientSlope"), at("lamps"), at("lampCount")
	return nil
}

// prepare frees what the stage has released, and sends the camera and the lights.
func (m *meshPass) prepare(scene *stage.Stage, worldToClip *mgl32.Mat4) {
	gl, view, light := m.gl, scene.View(), &m.lighting
	m.store.sweep()
	scene.Lighting(light)
	eye := view.Eye.Vec4(1)
	if view.Orthographic {
		eye = view.Forward.Mul(-1).Vec4(0)
	}
	m.eye = mgl32.Vec4{float32(eye[0]), float32(eye[1]), float32(eye[2]), float32(eye[3])}
	lamps := gl32(min(len(light.Lamps), maxLamps))
	m.programs = &m.anyLamps
	if lamps == 1 && light.Lamps[0].Range == 0 {
		m.programs = &m.oneSun
	}
	for _, p := range [...]*meshProgram{&m.programs.plain, &m.programs.textured} {
		gl.UseProgram(p.Program)
		gl.UniformMatrix4fv(p.worldToClip, 1, false, &worldToClip[0])
		gl.Uniform4fv(p.eye, 1, &m.eye[0])
		gl.Uniform3fv(p.ambient, 1, &light.Ambient[0])
		gl.UniformMatrix3fv(p.ambientSlope, 1, false, &light.AmbientSlope[0])
		gl.Uniform1i(p.lampCount, lamps)
		if lamps > 0 {
			gl.Uniform4fv(p.lamps, 3*lamps, &light.Lamps[0].Position[0])
		}
	}
}

func (m *meshPass) begin() {
	m.gl.BindVertexArray(m.array)
	m.current = nil
}

func (m *meshPass) drawSolid(scene *stage.Stage) {
	m.begin()
	for _, b := range scene.Batches() {
		if !b.Hidden && len(b.Poses) > 0 && !b.Blended() {
			m.draw(b, m.store.instances(b), 0, len(b.Poses))
		}
	}
}

func (m *meshPass) drawBlended(scene *stage.Stage) {
	batches := scene.Batches()
	if m.sort(batches, scene.View()); len(m.order) == 0 {
		return
	}
	m.poses, m.looks = m.poses[:0], m.looks[:0]
	for _, item := range m.order {
		b := batches[item.batch]
		m.poses, m.looks = append(m.poses, b.Poses[item.index]), append(m.looks, b.Looks[item.index])
	}
	m.begin()
	upload(m.gl, gls.ARRAY_BUFFER, m.buffers.poses, m.poses, gls.STREAM_DRAW)
	upload(m.gl, gls.ARRAY_BUFFER, m.buffers.looks, m.looks, gls.STREAM_DRAW)
	start := 0
	for i, item := range m.order { // Neighbours from one batch share a call.
		if i+1 == len(m.order) || m.order[i+1].batch != item.batch {
			m.draw(batches[item.batch], m.buffers, start, i+1-start)
			start = i + 1
		}
	}
}

func (m *meshPass) sort(batches []*stage.Batch, view *stage.View) {
	x, y, z := float32(view.Forward[0]), float32(view.Forward[1]), float32(view.Forward[2])
	m.order = m.order[:0]
	additive := true
	for n, b := range batches {
		if b.Hidden || len(b.Poses) == 0 || !b.Blended() {
			continue
		}
		additive = additive && b.Additive
		for i := range b.Poses {
			if pose := &b.Poses[i]; b.Looks[i].Opacity > 0 {
				m.order = append(m.order, blended{pose[0][3]*x + pose[1][3]*y + pose[2][3]*z, gl32(n), gl32(i)})
			}
		}
	}
	if additive { // A sum is the same in any order.
		return
	}
	slices.SortFunc(m.order, func(a, b blended) int {
		if order := cmp.Compare(b.depth, a.depth); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.batch, b.batch), cmp.Compare(a.index, b.index))
	})
}

func flag(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

// draw draws count instances from start on, with the geometry and texture of b.
func (m *meshPass) draw(b *stage.Batch, instances instanceBuffers, start, count int) {
	gl, program := m.gl, &m.programs.plain
	if b.Texture != nil {
		program = &m.programs.textured
	}
	if program != m.current {
		gl.UseProgram(program.Program)
		m.current = program
	}
	if b.Texture != nil {
		gl.BindTexture(gls.TEXTURE_2D, m.store.texture(b.Texture))
		gl.Uniform2f(program.repeat, b.TextureRepeat[0], b.TextureRepeat[1])
	}
	gl.Uniform3f(program.style, flag(b.Blended()), flag(b.Additive), 1-2*flag(b.Mirrored))
	if b.DoubleSided {
		gl.Disable(gls.CULL_FACE)
	} else {
		gl.Enable(gls.CULL_FACE)
	}
	if b.Mirrored {
		gl.FrontFace(gls.CW)
	} else {
		gl.FrontFace(gls.CCW)
	}
	geometry := m.store.geometry(b.Geometry)
	gl.BindBuffer(gls.ELEMENT_ARRAY_BUFFER, geometry.indices)
	attributes[shape.Vertex](gl, geometry.vertices, 0, vertexInputs, 3, 3, 2, 4)
	attributes[stage.Pose](gl, instances.poses, start, poseInputs, 4, 4, 4)
	attributes[stage.Look](gl, instances.looks, start, lookInputs, 4, 4, 4)
	gl.drawTriangles(len(b.Geometry.Triangles().Indices), count)
}
