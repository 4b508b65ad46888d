//go:build cgo

package g3n

import (
	"github.com/g3n/engine/gls"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// linePass draws the debug lines in one call.
type linePass struct {
	gl            *device
	program       *gls.Program
	worldToClip   int32
	array, buffer uint32
	ends          []lineEnd
}

type lineEnd struct {
	position mgl32.Vec3
	color    mgl32.Vec4
}

func newLinePass(gl *device) (*linePass, error) {
	program, err := newProgram(gl, lineShader)
	if err != nil {
		return nil, err
	}
	l := &linePass{
		gl: gl, program: program, worldToClip: program.GetUniformLocation("worldToClip"),
		array: gl.newVertexArray(2, 0), buffer: gl.GenBuffer(),
	}
	attributes[lineEnd](gl, l.buffer, 0, 0, 3, 4)
	return l, nil
}

func (l *linePass) draw(lines []stage.Line, worldToClip *mgl32.Mat4) {
	if len(lines) == 0 {
		return
	}
	l.ends = l.ends[:0]
	for _, line := range lines {
		for _, p := range [...]mgl64.Vec3{line.From, line.To} {
			l.ends = append(l.ends, lineEnd{mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}, stage.Tint(line.Color, 0)})
		}
	}
	l.gl.UseProgram(l.program)
	l.gl.UniformMatrix4fv(l.worldToClip, 1, false, &worldToClip[0])
	l.gl.BindVertexArray(l.array)
	upload(l.gl, gls.ARRAY_BUFFER, l.buffer, l.ends, gls.STREAM_DRAW)
	l.gl.DrawArrays(gls.LINES, 0, gl32(len(l.ends)))
}
