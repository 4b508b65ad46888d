package devicetest

import (
	"encoding/binary"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/renderer"
)

// Draw is a draw call with what it read in place of the handles, so that the
// draws of two devices can be compared.
type Draw struct {
	device.State
	OnScreen  bool
	Source    string
	Topology  device.Topology
	Params    device.Params
	Instances int
	// Inputs has only the items that were drawn.
	Inputs, Blocks [][]byte
	Indices        []byte
	Textures       []Texture
	Wraps          [][2]renderer.Wrap
}

// Draw implements [device.Device].
func (d *Device) Draw(call *device.Draw) {
	program := live(d.t, &d.programs, call.Program)
	require.True(d.t, d.directed, "Draw without DrawTo")
	require.Positive(d.t, min(call.Count, call.Instances), "an empty draw")
	require.Len(d.t, call.Inputs, len(program.Inputs))
	require.Len(d.t, call.Blocks, len(program.Blocks))
	require.Len(d.t, call.Textures, len(program.Samplers))

	draw := Draw{
		State: call.State, OnScreen: d.target == device.Screen, Source: program.Source,
		Topology: call.Topology, Params: call.Params, Instances: call.Instances,
	}
	vertices := call.Count
	if call.Indices != 0 {
		draw.Indices = d.items(call.Indices, device.Indices, 4, call.FirstIndex, call.Count)
		vertices = verticesOf(draw.Indices)
	}
	for i, layout := range program.Inputs {
		first, count := 0, vertices
		if layout.PerInstance {
			first, count = call.FirstInstance, call.Instances
		}
		draw.Inputs = append(draw.Inputs, d.items(call.Inputs[i], device.Vertices, layout.Stride(), first, count))
	}
	for _, block := range call.Blocks {
		draw.Blocks = append(draw.Blocks, d.data(block, device.Uniforms))
	}
	for _, sampler := range call.Textures {
		if t := d.targets.Get(d.target); t != nil {
			require.NotContains(d.t, []device.Texture{t.colors, t.depths}, sampler.Texture, "a draw reads its own target")
		}
		draw.Textures = append(draw.Textures, *live(d.t, &d.textures, sampler.Texture))
		draw.Wraps = append(draw.Wraps, sampler.Wrap)
	}
	d.log.Draws = append(d.log.Draws, draw)
}

func (d *Device) data(h device.Buffer, kind device.BufferKind) []byte {
	b := live(d.t, &d.buffers, h)
	require.Equal(d.t, kind, b.kind, "a buffer is used as another kind")
	require.NotEmpty(d.t, b.data, "a buffer is used before it is written")
	return b.data
}

func (d *Device) items(h device.Buffer, kind device.BufferKind, stride, first, count int) []byte {
	data := d.data(h, kind)
	require.Zero(d.t, len(data)%stride, "a buffer's items are not of its layout")
	require.LessOrEqual(d.t, (first+count)*stride, len(data), "a draw reads beyond a buffer")
	return data[first*stride : (first+count)*stride]
}

// verticesOf returns how many vertices the indices need.
func verticesOf(indices []byte) (count int) {
	for i := 0; i < len(indices); i += 4 {
		count = max(count, int(binary.NativeEndian.Uint32(indices[i:]))+1)
	}
	return count
}
