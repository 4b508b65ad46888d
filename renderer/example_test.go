package renderer_test

import (
	"fmt"
	"io/fs"
	"testing/fstest"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
)

// Counter wraps any adapter, and counts its frames.
type Counter struct {
	renderer.RendererAdapter
	Frames int
}

func (c *Counter) Draw() error {
	c.Frames++
	return c.RendererAdapter.Draw()
}

func ExampleAs() {
	files := fstest.MapFS{"ship.glb": {}}
	r := &Counter{RendererAdapter: mock.New(mock.WithFS(files))}

	if source, ok := renderer.As[renderer.FileSource](r); ok {
		fmt.Println(fs.Glob(source.Files(), "*.glb"))
	}
	// Output: [ship.glb] <nil>
}
