package model

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/renderer"
)

// Model is a file's default scene, ready to show. Any number
// of instances, renderers and goroutines may share it, and it needs no closing.
type Model struct {
	nodes     []node
	nodeNamed map[string]int
	order     []int        // of nodes, parents first
	rest      []mgl64.Mat4 // by node: to the model's space, without animation
	parts     []part
	onlyLines bool // no part is of triangles
	clips     []clip
	warnings  warnings
	finishes  *finishes

	weights []float32        // of morph targets, without animation: a span for each node that has any
	targets []string         // their names
	named   map[string][]int // by name: places in weights

	lights  []light
	cameras []camera
}

// look is a way to shade a model.
type look int

const (
	classic  look = iota // by colour and highlight
	physical             // by metalness and roughness
	looks
)

// part is one primitive at one node: one mesh of an instance.
type part struct {
	*primitive
	node   int
	offset *mgl64.Mat4 // from the node, for one of its many copies; or nil
	skin   *skin       // nil for a rigid part
	// By look: the primitive with the node's default weights, and that bent to the rest pose.
	shaped, rest [looks]*renderer.Geometry
}

// Load reads a .gltf or .glb file, whatever its name, and the files that it names.
// Those must lie within files. If files is nil, name is a path of the operating
// system, and they must lie in the model's folder or below it.
//
// A broken file, one that requires an unsupported extension, and one that would
// take more than 1 GiB of memory give an error that names the cause.
//
// The textures that only [State.PBR] shows are decoded when an instance first asks for them.
func Load(files fs.FS, name string) (*Model, error) {
	return load(files, name, asset.MaxMemory, nil)
}

// LoadOption configures [LoadContext].
type LoadOption func(*pacer)

// WithoutPBR saves the time and memory of the textures that only [State.PBR] shows. As after
// [Load], they are decoded if an instance asks for them.
func WithoutPBR() LoadOption { return func(p *pacer) { p.classic = true } }

// LoadContext is [Load] for a goroutine other than the game's. By default it decodes all textures,
// so that no instance has to wait for them. It stops soon after ctx ends. In a browser, where
// goroutines share one thread, it rests every few milliseconds so that the page can paint.
//
// progress may be nil. It is called on this goroutine with a share that only grows, and
// that is 1 if the model is ready.
func LoadContext(ctx context.Context, files fs.FS, name string, progress func(share float64), opts ...LoadOption) (*Model, error) {
	pace := &pacer{ctx: ctx, progress: progress}
	for _, option := range opts {
		option(pace)
	}
	m, err := load(files, name, asset.MaxMemory, pace)
	if err == nil && !pace.classic {
		m.finishes.prepare(pace)
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("model %q: %w", name, ctx.Err())
	}
	if err == nil {
		pace.tell(1)
	}
	return m, err
}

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
		names[i] = c.Name
	}
	return nil, fmt.Errorf("model: there is no animation %q; the model has %s", name, quoted(names))
}

// quoted lists names for a message.
func quoted(names []string) string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = strconv.Quote(name)
	}
	return cmp.Or(strings.Join(all, ", "), "none")
}
