package paint

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// MaxLamps is how many directional, point and spot lights shine at once.
const MaxLamps = 32

// frameBlock is the block of shaders/frame.glsl, in the std140 layout.
type frameBlock struct {
	worldToClip  mgl32.Mat4
	eye          mgl32.Vec4
	ambientSlope [3]mgl32.Vec4
	ambient      mgl32.Vec3
	lampCount    int32
	screen       mgl32.Vec2
	eyeDepth, _  float32
	lamps        [MaxLamps]stage.Lamp
	air          airBlock
}

// frame is what all the draws of a frame share.
type frame struct {
	size image.Point
	// volume is what the camera sees.
	volume stage.Volume
	// oneSun says that the only lamp is a directional one.
	oneSun bool
	// depthBias is for meshes, so that a line that lies on a surface wins.
	depthBias float32
	// time is what a game's shaders read.
	time float32
	// blocks starts the Blocks of every draw.
	blocks []device.Buffer

	lighting stage.Lighting
	block    frameBlock
	uniforms stream[frameBlock]
}

func newFrame(dev device.Device) frame {
	uniforms := newStream[frameBlock](dev, device.Uniforms)
	return frame{uniforms: uniforms, blocks: []device.Buffer{uniforms.buffer}}
}

func (f *frame) free() { f.uniforms.free() }

// programSpec describes a program whose source can read the frame's block.
func programSpec(source string, inputs []device.Layout, samplers ...string) device.ProgramSpec {
	return device.ProgramSpec{
		Source: fmt.Sprintf("#define MAX_LAMPS %d\n%s%s", MaxLamps, shader("frame"), source),
		Inputs: inputs, Blocks: []string{"Frame"}, Samplers: samplers,
	}
}

func (f *frame) update(scene *stage.Stage, size image.Point, a *air, inLight bool) {
	f.size, f.block.screen = size, mgl32.Vec2{float32(size.X), float32(size.Y)}
	f.depthBias = flag(len(scene.Lines()) > 0)
	f.setCamera(scene.View())
	scene.Lighting(&f.lighting)
	f.setLights(&f.lighting)
	f.block.air, f.time = a.update(scene, &f.lighting, inLight), float32(scene.ShaderTime())
	f.uniforms.restart()
	f.uniforms.add(&f.block)
	f.uniforms.send()
}

func (f *frame) setCamera(view *stage.View) {
	f.volume = stage.VolumeOf(view.Matrix(), false)
	for i, x := range view.Matrix() {
		f.block.worldToClip[i] = float32(x)
	}
	eye := view.Eye.Vec4(1)
	if view.Orthographic {
		eye = view.Forward.Mul(-1).Vec4(0)
		f.block.eyeDepth = float32(-view.Forward.Dot(view.Eye))
	}
	f.block.eye = mgl32.Vec4{float32(eye[0]), float32(eye[1]), float32(eye[2]), float32(eye[3])}
}

func (f *frame) setLights(light *stage.Lighting) {
	f.block.ambient = light.Ambient
	for i := range f.block.ambientSlope {
		f.block.ambientSlope[i] = light.AmbientSlope.Col(i).Vec4(0)
	}
	f.block.lampCount = int32(min(len(light.Lamps), MaxLamps))
	for i := range f.block.lampCount {
		f.block.lamps[i] = light.Lamps[i].Lamp
	}
	f.oneSun = len(light.Lamps) == 1 && light.Sun
}

func flag(on bool) float32 {
	if on {
		return 1
	}
	return 0
}
