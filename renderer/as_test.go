package renderer_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/adapters/mock/strict"
	"github.com/orrery-ecs/orrery/renderer"
)

type (
	plain struct{ renderer.RendererAdapter }
	// saying wraps inner, whatever it embeds.
	saying struct {
		renderer.RendererAdapter
		inner renderer.RendererAdapter
	}
	holding struct {
		*strict.Renderer
		Inner renderer.RendererAdapter
	}
	filing struct{ renderer.RendererAdapter }
	chain  struct {
		*chain
		renderer.RendererAdapter
	}
	// endless makes a new wrapper each time.
	endless struct{ renderer.RendererAdapter }
	broken  struct {
		renderer.RendererAdapter
		all []renderer.RendererAdapter
	}
)

func (s *saying) Unwrap() renderer.RendererAdapter { return s.inner }
func (endless) Unwrap() renderer.RendererAdapter   { return &endless{} }
func (b broken) Unwrap() renderer.RendererAdapter  { return b.all[0] }
func (*filing) Files() fs.FS                       { return nil }

func TestAsSeesThroughWrappers(t *testing.T) {
	inner := mock.New()
	loop := &chain{RendererAdapter: inner}
	loop.chain = loop
	type uncomparable struct {
		renderer.RendererAdapter
		_ []int
	}
	for name, r := range map[string]renderer.RendererAdapter{
		"no wrapper":            inner,
		"by value":              plain{inner},
		"by pointer":            &plain{inner},
		"nested":                plain{&plain{uncomparable{RendererAdapter: inner}}},
		"in a struct":           &struct{ Counter }{Counter{RendererAdapter: inner}},
		"in an unexported one":  struct{ plain }{plain{inner}},
		"behind its pointer":    struct{ *plain }{&plain{inner}},
		"Unwrap":                &saying{inner: inner},
		"Unwrap over embedding": &saying{mock.New(), inner},
		"promoted Unwrap":       struct{ *saying }{&saying{inner: inner}},
		"both kinds":            plain{&saying{inner: plain{inner}}},
		"beside a nil field":    chain{nil, inner},
		"beside a cycle":        loop,
	} {
		source, ok := renderer.As[renderer.FileSource](r)
		assert.True(t, ok && source == renderer.FileSource(inner), name)
		concrete, _ := renderer.As[*mock.Renderer](r)
		assert.Same(t, inner, concrete, name)
	}
}

func TestAsPrefersTheOutermost(t *testing.T) {
	middle := &filing{mock.New()}
	source, _ := renderer.As[renderer.FileSource](plain{middle})
	assert.Same(t, middle, source)
}

func TestAsFindsNothingWhereThereIsNothing(t *testing.T) {
	embeds, says := &plain{}, &saying{}
	embeds.RendererAdapter, says.inner = plain{embeds}, says
	for name, r := range map[string]renderer.RendererAdapter{
		"nil":                     nil,
		"a nil pointer":           (*plain)(nil),
		"a nil field":             plain{},
		"a field of nil pointer":  plain{(*mock.Renderer)(nil)},
		"a nil embedded pointer":  struct{ *plain }{},
		"Unwrap of a nil pointer": plain{(*saying)(nil)},
		"Unwrap of a nil field":   struct{ *saying }{},
		"no such ability":         plain{&strict.Renderer{}},
		"a named field":           holding{Inner: mock.New()},
		"hidden by Unwrap":        &saying{RendererAdapter: mock.New()},
		"a cycle of fields":       embeds,
		"a cycle of Unwrap":       says,
		"no end":                  endless{},
	} {
		source, ok := renderer.As[renderer.FileSource](r)
		assert.False(t, ok, name)
		assert.Nil(t, source, name)
	}
}

func TestAsDoesNotHideAPanicInUnwrap(t *testing.T) {
	assert.Panics(t, func() { renderer.As[renderer.FileSource](broken{RendererAdapter: mock.New()}) })
}
