package worldtest

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
)

// keepMock returns what takes back all that the mock behind r, if there is one, hears meanwhile: calls,
// frames, lines and requests to its window. Its meshes, lights and texts go on following the world.
func keepMock(r renderer.RendererAdapter) (takeBack func()) {
	m := mockIn(reflect.ValueOf(r))
	if m == nil {
		return func() {}
	}
	saved, lines := *m, m.Lines()
	return func() {
		if !slices.Equal(lines, m.Lines()) {
			quads := m.Quads()
			_ = m.Draw() // it has just worked
			for _, q := range quads {
				_ = m.DrawQuads(q.Style, []renderer.Quad{q.Quad}) // and so has this
			}
			for _, line := range lines {
				m.DrawLine(line.From, line.To, line.Color)
			}
			_ = m.Draw()
		}
		*m = saved
	}
}

// mockIn returns the mock that v is or embeds, or nil.
func mockIn(v reflect.Value) *mock.Renderer {
	if !v.IsValid() || !v.CanInterface() {
		return nil
	}
	if m, ok := v.Interface().(*mock.Renderer); ok {
		return m
	}
	if v = reflect.Indirect(reflect.ValueOf(v.Interface())); v.Kind() != reflect.Struct {
		return nil
	}
	for field, value := range v.Fields() {
		if field.Anonymous {
			if m := mockIn(value); m != nil {
				return m
			}
		}
	}
	return nil
}
