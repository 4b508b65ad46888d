package paint

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// linePass draws the debug lines in one call.
type linePass struct {
	device device.Device
	ends   stream[lineEnd]
	call   device.Draw
}

type lineEnd struct {
	position mgl32.Vec3
	color    mgl32.Vec4
}

var lineInputs = []device.Layout{{Floats: []int{3, 4}}}

func (l *linePass) init(dev device.Device, f *frame) (err error) {
	l.device, l.ends = dev, newStream[lineEnd](dev, device.Vertices)
	l.call = device.Draw{
		State:  device.State{DepthTest: true, DepthWrite: true},
		Inputs: []device.Buffer{l.ends.buffer}, Blocks: f.blocks, Topology: device.Lines, Instances: 1,
	}
	l.call.Program, err = dev.NewProgram(programSpec(shader("line"), lineInputs))
	return err
}

func (l *linePass) free() {
	l.device.FreeProgram(l.call.Program)
	l.ends.free()
}

func (l *linePass) draw(lines []stage.Line, a *air) {
	if len(lines) == 0 {
		return
	}
	l.ends.restart()
	for _, line := range lines {
		tint := stage.Tint(line.Color, 0)
		color := a.inTarget(renderer.Color{R: tint[0], G: tint[1], B: tint[2]}).Vec4(1)
		for _, p := range [...]mgl64.Vec3{line.From, line.To} {
			l.ends.add(&lineEnd{mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}, color})
		}
	}
	l.ends.send()
	l.call.Count = l.ends.count
	l.device.Draw(&l.call)
}
