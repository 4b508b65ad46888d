package runner

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// thrift does -fast and -still. It stands between the world and the renderer, so that the
// world, and with it a summary, a save or a recording, is the same without them.
type thrift struct {
	fast bool
	// undrawn is how many more frames to leave out.
	undrawn int
}

func newThrift(config Config) *thrift {
	t := &thrift{fast: config.Fast}
	if config.Still {
		t.undrawn = config.Frames - 1
	}
	return t
}

func (t *thrift) draw(r renderer.Display) error {
	if t.undrawn > 0 {
		t.undrawn--
		return nil
	}
	return r.Draw()
}

// drawLine drops the lines of an undrawn frame, which would else show in the next.
func (t *thrift) drawLine(r renderer.RendererAdapter, from, to mgl64.Vec3, color renderer.Color) {
	if t.undrawn == 0 {
		r.DrawLine(from, to, color)
	}
}

// quads drops those of an undrawn frame likewise.
func (t *thrift) quads(quads []renderer.Quad) []renderer.Quad {
	if t.undrawn > 0 {
		return nil
	}
	return quads
}

func (t *thrift) environment(e *renderer.Environment) *renderer.Environment {
	if e == nil || !t.fast {
		return e
	}
	plain := *e
	plain.Bloom, plain.NoSunShadows = 0, true
	return &plain
}

func (t *thrift) light(spec renderer.LightSpec) renderer.LightSpec {
	spec.Shadows = spec.Shadows && !t.fast
	return spec
}

func (r switchedOwn) Draw() error    { return r.thrift.draw(r.RendererAdapter) }
func (r switchedWindow) Draw() error { return r.thrift.draw(r.Renderer) }
func (r switchedMock) Draw() error   { return r.thrift.draw(r.Renderer) }

func (r switchedOwn) DrawLine(from, to mgl64.Vec3, color renderer.Color) {
	r.thrift.drawLine(r.RendererAdapter, from, to, color)
}

func (r switchedOwn) DrawQuads(style renderer.QuadStyle, quads []renderer.Quad) error {
	if own, ok := renderer.As[renderer.Quads](r.RendererAdapter); ok {
		return own.DrawQuads(style, r.thrift.quads(quads))
	}
	return nil
}

func (r switchedWindow) DrawLine(from, to mgl64.Vec3, color renderer.Color) {
	r.thrift.drawLine(r.Renderer, from, to, color)
}

func (r switchedWindow) DrawQuads(style renderer.QuadStyle, quads []renderer.Quad) error {
	return r.Renderer.DrawQuads(style, r.thrift.quads(quads))
}

func (r switchedWindow) SetEnvironment(e *renderer.Environment) error {
	return r.Renderer.SetEnvironment(r.thrift.environment(e))
}

func (r switchedWindow) CreateLight(spec renderer.LightSpec) (renderer.LightHandle, error) {
	return r.Renderer.CreateLight(r.thrift.light(spec))
}

func (r switchedWindow) SetLight(h renderer.LightHandle, spec renderer.LightSpec) error {
	return r.Renderer.SetLight(h, r.thrift.light(spec))
}

func (r switchedMock) DrawLine(from, to mgl64.Vec3, color renderer.Color) {
	r.thrift.drawLine(r.Renderer, from, to, color)
}

func (r switchedMock) DrawQuads(style renderer.QuadStyle, quads []renderer.Quad) error {
	return r.Renderer.DrawQuads(style, r.thrift.quads(quads))
}

func (r switchedMock) SetEnvironment(e *renderer.Environment) error {
	return r.Renderer.SetEnvironment(r.thrift.environment(e))
}

func (r switchedMock) CreateLight(spec renderer.LightSpec) (renderer.LightHandle, error) {
	return r.Renderer.CreateLight(r.thrift.light(spec))
}

func (r switchedMock) SetLight(h renderer.LightHandle, spec renderer.LightSpec) error {
	return r.Renderer.SetLight(h, r.thrift.light(spec))
}
