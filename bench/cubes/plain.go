//go:build cgo && !older

package main

import (
	"fmt"
	"image"
	"runtime"
	"strings"

	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/renderer"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
)

// plain is the scene in g3n alone, as fast as its own API allows: one geometry and
// one material for all meshes, and no error checks, culling, sorting or blending.
type plain struct {
	scene    scene
	window   *glfw.Window
	gl       *gls.GLS
	samples  *multisampler // nil without anti-aliasing
	renderer *renderer.Renderer
	root     *core.Node
	camera   *camera.Camera

	meshes    []*graphic.Mesh
	positions []mgl64.Vec3
	motions   []motion
	frames    uint64
}

func openPlain(s scene, d driver) (contender, error) {
	p := &plain{scene: s, root: core.NewNode()}
	if err := p.openWindow(); err != nil {
		return nil, err
	}
	want := map[driver]string{noop: "NOOP", llvmpipe: "llvmpipe"}[d]
	if got := p.gl.GetString(gls.RENDERER); !strings.Contains(got, want) {
		return nil, fmt.Errorf("OpenGL is drawn by %q, not by Mesa's %s; install libgl1-mesa-dri and use `xvfb-run -a`", got, want)
	}
	p.renderer = renderer.NewRenderer(p.gl)
	p.renderer.SetObjectSorting(false)
	p.fill()
	return p, p.renderer.AddDefaultShaders()
}

// openWindow passes by g3n's window package, which insists on 8 samples to a pixel.
func (p *plain) openWindow() (err error) {
	runtime.LockOSThread()
	if err = glfw.Init(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.Visible, glfw.False)
	if p.window, err = glfw.CreateWindow(p.scene.Width, p.scene.Height, "plain g3n", nil, nil); err != nil {
		return err
	}
	p.window.MakeContextCurrent()
	glfw.SwapInterval(0)
	if p.gl, err = gls.New(); err != nil {
		return err
	}
	p.gl.SetCheckErrors(false)
	p.gl.Viewport(0, 0, int32(p.scene.Width), int32(p.scene.Height))
	if p.scene.Samples > 1 {
		p.samples = newMultisampler(p.scene)
	}
	return nil
}

func (p *plain) fill() {
	aspect := float32(p.scene.Width) / float32(p.scene.Height)
	p.camera = camera.NewPerspective(aspect, float32(view.Near), float32(view.Far),
		float32(mgl64.RadToDeg(view.FieldOfView)), camera.Vertical)
	p.camera.SetPosition(narrow(view.Position))
	p.camera.LookAt(&math32.Vector3{}, &math32.Vector3{Y: 1})
	sun := light.NewDirectional(&math32.Color{R: 1, G: 1, B: 1}, 1)
	sun.SetPosition(narrow(toSun))
	p.root.Add(sun)

	cube := geometry.NewCube(1)
	paint := material.NewStandard(&math32.Color{R: cubeColor.R, G: cubeColor.G, B: cubeColor.B})
	paint.SetBlending(material.BlendNone)
	p.positions, p.motions = p.scene.start()
	for range p.positions {
		mesh := graphic.NewMesh(cube, paint)
		mesh.SetCullable(false)
		p.root.Add(mesh)
		p.meshes = append(p.meshes, mesh)
	}
}

func (p *plain) frame() error {
	glfw.PollEvents()
	p.frames++
	turn := turnAt(p.frames)
	x, y, z := narrow(turn.V)
	for i, mesh := range p.meshes {
		p.motions[i].advance(&p.positions[i])
		if mesh.SetPosition(narrow(p.positions[i])); p.scene.Turning {
			mesh.SetQuaternion(x, y, z, float32(turn.W))
		}
	}
	err := p.paint()
	p.window.SwapBuffers()
	return err
}

func (p *plain) paint() error {
	if p.samples != nil {
		p.samples.begin()
		defer p.samples.resolve()
	}
	p.gl.Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)
	return p.renderer.Render(p.root, p.camera)
}

func (p *plain) picture() (*image.RGBA, error) {
	if err := p.paint(); err != nil {
		return nil, err
	}
	width, height := p.scene.Width, p.scene.Height
	bottomUp := p.gl.ReadPixels(0, 0, width, height, gls.RGBA, gls.UNSIGNED_BYTE)
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		copy(img.Pix[y*img.Stride:][:img.Stride], bottomUp[(height-1-y)*img.Stride:])
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img, nil
}

func narrow(v mgl64.Vec3) (x, y, z float32) { return float32(v[0]), float32(v[1]), float32(v[2]) }
