package runner

import (
	"fmt"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
)

// open returns the chosen renderer, with its input passing through input.
func open(example Example, config Config, input *inputSwitch) (renderer.RendererAdapter, error) {
	thrift := newThrift(config)
	if config.Renderer == Mock {
		var options []mock.Option
		if example.Files != nil {
			options = append(options, mock.WithFS(example.Files))
		}
		return switchedMock{mock.New(options...), input, thrift}, nil
	}

	title := "Orrery " + example.Name
	if example.Open != nil {
		own, err := example.Open(title)
		if err != nil {
			return nil, withRemedy(err)
		}
		if window, ok := renderer.As[renderer.Window](own); ok {
			window.SetVSync(!input.automatic)
		}
		return switchedOwn{own, input, thrift}, nil
	}

	options := []g3n.Option{g3n.WithTitle(title), g3n.WithVSync(!input.automatic)}
	if example.Files != nil {
		options = append(options, g3n.WithFS(example.Files))
	}
	if config.Fast {
		options = append(options, g3n.WithMSAA(0))
	}
	window, err := g3n.Open(options...)
	if err != nil {
		return nil, withRemedy(err)
	}
	return switchedWindow{window, input, thrift}, nil
}

func withRemedy(err error) error {
	return fmt.Errorf("%w\nTo run without a window, add -renderer mock -frames 600", err)
}

// switchedOwn is the window of [Example.Open], whose abilities renderer.As finds.
type switchedOwn struct {
	renderer.RendererAdapter
	input  *inputSwitch
	thrift *thrift
}

func (r switchedOwn) Poll(buf []renderer.Event) []renderer.Event {
	return r.input.poll(r.RendererAdapter, buf)
}

// These two embed the adapter's own type. Embedding renderer.RendererAdapter
// would hide any optional interface that the adapter has.
type (
	switchedWindow struct {
		*g3n.Renderer
		input  *inputSwitch
		thrift *thrift
	}
	switchedMock struct {
		*mock.Renderer
		input  *inputSwitch
		thrift *thrift
	}
)

func (r switchedWindow) Poll(buf []renderer.Event) []renderer.Event {
	return r.input.poll(r.Renderer, buf)
}

func (r switchedMock) Poll(buf []renderer.Event) []renderer.Event {
	return r.input.poll(r.Renderer, buf)
}
