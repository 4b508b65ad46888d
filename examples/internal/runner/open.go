package runner

import (
	"fmt"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
)

// open returns the chosen renderer, with its input passing through input.
func open(example Example, config Config, input *inputSwitch) (renderer.RendererAdapter, error) {
	if config.Renderer == Mock {
		var options []mock.Option
		if example.Files != nil {
			options = append(options, mock.WithFS(example.Files))
		}
		return switchedMock{mock.New(options...), input}, nil
	}

	options := []g3n.Option{g3n.WithTitle("Orrery " + example.Name), g3n.WithVSync(!input.automatic)}
	if example.Files != nil {
		options = append(options, g3n.WithFS(example.Files))
	}
	window, err := g3n.Open(options...)
	if err != nil {
		return nil, fmt.Errorf("%w\nTo run without a window, add -renderer mock -frames 600", err)
	}
	return switchedWindow{window, input}, nil
}

// These two embed the adapter's own type. Embedding renderer.RendererAdapter
// would hide any optional interface that the adapter has.
type (
	switchedWindow struct {
		*g3n.Renderer
		input *inputSwitch
	}
	switchedMock struct {
		*mock.Renderer
		input *inputSwitch
	}
)

func (r switchedWindow) Poll(buf []renderer.Event) []renderer.Event {
	return r.input.poll(r.Renderer, buf)
}

func (r switchedMock) Poll(buf []renderer.Event) []renderer.Event {
	return r.input.poll(r.Renderer, buf)
}
