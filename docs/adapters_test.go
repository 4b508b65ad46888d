package docs_test

import (
	"errors"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/renderertest"
)

// Radar draws each frame as text, with an o for each mesh.
type Radar struct {
	*mock.Renderer
	Screen [24][80]byte
}

func (r *Radar) Draw() error {
	if err := r.Renderer.Draw(); err != nil {
		return err
	}
	r.Screen = [24][80]byte{}
	width, height := r.Size()
	for _, mesh := range r.Meshes() {
		at, inFront := r.WorldToScreen(mesh.Position())
		x, y := at.X()/float64(width), at.Y()/float64(height)
		if inFront && !mesh.Spec.Hidden && x >= 0 && x < 1 && y >= 0 && y < 1 {
			r.Screen[int(y*24)][int(x*80)] = 'o'
		}
	}
	return nil
}

func TestRadarKeepsTheContract(t *testing.T) {
	renderertest.Run(t, func(t *testing.T, files fs.FS) renderer.RendererAdapter {
		return &Radar{Renderer: mock.New(mock.WithFS(files))}
	})
}

func TestRadarShowsTheOriginInTheMiddle(t *testing.T) {
	r := &Radar{Renderer: mock.New()}
	_, err := r.CreateMesh(renderer.MeshSpec{})
	assert.NoError(t, errors.Join(err, r.Draw()))

	assert.Contains(t, string(r.Screen[11][39:41])+string(r.Screen[12][39:41]), "o")
}
