package model

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/renderer"
)

// Model is a file's default scene, ready to show. It never changes, so any number
// of instances, renderers and goroutines may share it, and it needs no closing.
type Model struct {
	nodes    []node
	order    []int        // of nodes, parents first
	rest     []mgl64.Mat4 // by node: to the model's space, without animation
	parts    []part
	clips    []clip
	warnings []string
}

// part is one primitive at one node: one mesh of an instance.
type part struct {
	*primitive
	node int
	skin *skin              // nil for a rigid part
	rest *renderer.Geometry // the primitive's own, or that bent to the rest pose
}

// Load reads a .gltf or .glb file, whatever its name, and the files that it names.
// Those must lie within files. If files is nil, name is a path of the operating
// system, and they must lie in the model's folder or below it.
//
// A broken file, one that requires an unsupported extension, and one that would
// take more than 1 GiB of memory give an error that names the cause.
func Load(files fs.FS, name string) (*Model, error) {
	m, err := load(files, name, asset.MaxMemory)
	if err != nil {
		return nil, fmt.Errorf("model %q: %w", name, err)
	}
	return m, nil
}

// Warnings says what the file holds that is not shown, such as morph targets,
// lights and unsupported extensions.
func (m *Model) Warnings() []string { return slices.Clone(m.warnings) }

// Nodes returns the names of the nodes and joints in the file's order, for [Instance.Node].
// Each is unique. As with animations, a node that the file leaves unnamed is called by
// its number, "0" for the first, and a repeated name gains it: "hand.7".
func (m *Model) Nodes() []string {
	names := make([]string, len(m.nodes))
	for i := range names {
		names[i] = m.nodes[i].name
	}
	return names
}

// Animations returns the animations in the file's order.
func (m *Model) Animations() []Animation {
	all := make([]Animation, len(m.clips))
	for i := range all {
		all[i] = m.clips[i].Animation
	}
	return all
}

// Animation returns the animation of a name. If there is none, the error lists
// the names that there are.
func (m *Model) Animation(name string) (Animation, error) {
	c, err := m.clip(name)
	if err != nil {
		return Animation{}, err
	}
	return c.Animation, nil
}

func (m *Model) clip(name string) (*clip, error) {
	for i := range m.clips {
		if m.clips[i].Name == name {
			return &m.clips[i], nil
		}
	}
	names := make([]string, len(m.clips))
	for i, c := range m.clips {
		names[i] = fmt.Sprintf("%q", c.Name)
	}
	if len(names) == 0 {
		names = []string{"none"}
	}
	return nil, fmt.Errorf("model: there is no animation %q; the model has %s", name, strings.Join(names, ", "))
}
