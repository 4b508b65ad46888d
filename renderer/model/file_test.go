package model_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer/model"
)

func swap(data []byte, from, to string) []byte {
	return bytes.ReplaceAll(data, []byte(from), []byte(to))
}

func TestTextFilesLoadHoweverTheyWereSaved(t *testing.T) {
	text := modelmaker.Slider().JSON()
	want, err := read(modelmaker.Slider().GLB())
	require.NoError(t, err)
	for name, data := range map[string][]byte{
		"plain": text, "BOM": append([]byte("\ufeff"), text...), "CRLF": swap(text, "\n", "\r\n"),
		"other media type": swap(text, "octet-stream", "gltf-buffer"),
		"4.0 for 4":        swap(swap(text, "5126", "5.126e3"), `"count": 4`, `"count": 4.0`),
	} {
		got, err := read(data)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestRespellingIntegersLeavesStringsAndFractionsAlone(t *testing.T) {
	m := modelmaker.Slider()
	m.Nodes[0].Name, m.Nodes[0].Translation = `a "2.0\" 3e0 \`, [3]float64{-0.5, 1e-7, 0}
	m.Animations[0].Name, m.Materials[0].DoubleSided = "1.0", true
	want, err := read(m.JSON())
	require.NoError(t, err)
	got, err := read(swap(m.JSON(), `"count": 4`, `"count": 40E-1`))
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

// outside returns a model whose buffer is at a URI, and that buffer.
func outside(uri string) (text, buffer []byte) {
	m := modelmaker.Slider()
	m.Buffers[0].URI = uri
	return m.JSON(), m.Buffers[0].Data
}

func TestURIsAreRelativeToTheModel(t *testing.T) {
	for uri, path := range map[string]string{
		"my%20data.bin": "art/my data.bin", "my data.bin": "art/my data.bin", "100%.bin": "art/100%.bin",
		"../shared/d.bin": "shared/d.bin", `.\sub\d.bin`: "art/sub/d.bin", "%C3%A9+.bin": "art/é+.bin",
		"sub/a:b.bin": "art/sub/a:b.bin", "1:2.bin": "art/1:2.bin",
	} {
		text, buffer := outside(uri)
		_, err := model.Load(fstest.MapFS{"art/m.gltf": {Data: text}, path: {Data: buffer}}, "./art/m.gltf")
		assert.NoError(t, err, uri)
	}
	text, _ := outside("gone.bin")
	_, err := read(text)
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "gone.bin")
}

func TestAURIMayNotLeaveTheFileSystem(t *testing.T) {
	top := t.TempDir()
	folder, beyond := filepath.Join(top, "art"), filepath.Join(top, "d.bin")
	_, buffer := outside("")
	require.NoError(t, os.Mkdir(folder, 0o700))
	require.NoError(t, os.WriteFile(beyond, buffer, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "d.bin"), buffer, 0o600))
	loadWith := func(files fs.FS, name, uri string) error {
		text, _ := outside(uri)
		require.NoError(t, os.WriteFile(filepath.Join(folder, "m.gltf"), text, 0o600))
		_, err := model.Load(files, name)
		return err
	}
	path := filepath.Join(folder, "m.gltf")

	require.NoError(t, loadWith(nil, path, "d.bin"))
	for _, uri := range []string{"../d.bin", "%2e%2e%2fd.bin", `..\d.bin`, "a/../../d.bin", beyond, "file://" + beyond} {
		assert.ErrorContains(t, loadWith(nil, path, uri), "leaves the model's", uri)
		assert.ErrorContains(t, loadWith(os.DirFS(folder), "m.gltf", uri), "leaves the model's", uri)
	}
	if os.Symlink(beyond, filepath.Join(folder, "link.bin")) == nil {
		assert.ErrorContains(t, loadWith(nil, path, "link.bin"), "escapes")
	}
}

func TestABrokenContainerIsAnErrorThatNamesTheCause(t *testing.T) {
	glb, text := modelmaker.Slider().GLB(), modelmaker.Slider().JSON()
	for cause, data := range map[string][]byte{
		"empty":                      nil,
		"not a glTF or GLB":          []byte("v 0 0 0"),
		"no asset.version":           []byte(`{"name": "x"}`),
		`version "1.0"`:              []byte(`{"asset": {"version": "1.0"}, "meshes": {}}`),
		"UTF-16":                     []byte("\xff\xfe{\x00"),
		"line 2":                     []byte("{\n,}"),
		"cut short":                  glb[:len(glb)-1],
		"GLB version 1":              putWord(slices.Clone(glb), 4, 1),
		"claims 4000000000 bytes":    putWord(slices.Clone(glb), 12, 4e9),
		"unknown componentType 5124": swap(text, "5126", "5124"),
		`unknown path "colour"`:      swap(text, `"translation"`, `"colour"`),
		"data URI is damaged":        swap(text, "base64,", "base64,!"),
		"count cannot be":            swap(text, `"count": 4`, `"count": "4"`),
	} {
		_, err := read(data)
		assert.ErrorContains(t, err, cause)
		assert.ErrorContains(t, err, `model "m"`)
	}
}

func TestABrokenDocumentIsAnErrorThatNamesTheCause(t *testing.T) {
	type maker = modelmaker.Maker
	first := func(m maker) *gltf.Primitive { return m.Meshes[0].Primitives[0] }
	for cause, spoil := range map[string]func(maker){
		"extension KHR_draco_mesh_compression": func(m maker) { m.ExtensionsRequired = []string{"KHR_draco_mesh_compression"} },
		"node 1 is its own ancestor":           func(m maker) { m.Nodes[1].Children = []int{0, 1} },
		"is its own ancestor":                  func(m maker) { m.Nodes[2].Children = []int{1} },
		"child of both":                        func(m maker) { m.Nodes[0].Children = []int{2} },
		"no node -1":                           func(m maker) { m.Skins[0].Joints[0] = -1 },
		"no mesh 7":                            func(m maker) { m.Nodes[0].Mesh = new(7) },
		"material 0 is null":                   func(m maker) { m.Materials[0] = nil },
		"no triangles":                         func(m maker) { m.Scenes[0].Nodes = nil },
		"too large to draw":                    func(m maker) { m.Nodes[1].Scale = [3]float64{1e300, 1, 1} },
		"do not fit the 48 bytes":              func(m maker) { m.Accessors[0].Count = math.MaxInt },
		"buffer view 0":                        func(m maker) { m.BufferViews[0].ByteOffset = math.MaxInt },
		"byteStride is 4":                      func(m maker) { m.BufferViews[0].ByteStride = 4 },
		"must be a VEC3":                       func(m maker) { m.Accessors[0].Type = gltf.AccessorVec2 },
		"must be finite":                       func(m maker) { putWord(m.Buffers[0].Data, 0, 0x7fc00000) },
		"NORMAL has 3 elements":                func(m maker) { m.Accessors[1].Count = 3 },
		"only 4 vertices":                      func(m maker) { first(m).Indices = new(m.Accessor([]uint8{0, 1, 4})) },
		"multiple of 3":                        func(m maker) { first(m).Indices = nil },
		"element 4 of only 4":                  func(m maker) { makeSparse(m, 4) },
		"names joint 1":                        func(m maker) { m.Skins[0].Joints = []int{1} },
		"2 inverse bind matrices for 3":        func(m maker) { m.Skins[0].Joints = []int{0, 1, 2} },
		"go backward":                          func(m maker) { m.Animations[0].Samplers[0].Input = m.Accessor([]float32{1, 0}) },
		"CUBICSPLINE needs 6":                  func(m maker) { m.Animations[0].Samplers[0].Interpolation = gltf.InterpolationCubicSpline },
	} {
		m := modelmaker.Banner()
		spoil(m)
		_, err := read(m.JSON())
		assert.ErrorContains(t, err, cause)
	}
}

func TestSizesAreCheckedBeforeMemoryIsTaken(t *testing.T) {
	accessor, buffer, picture := modelmaker.Slider(), modelmaker.Slider(), modelmaker.Slider()
	accessor.Accessors[0].BufferView, accessor.Accessors[0].Count = nil, 1<<30
	buffer.Buffers[0].ByteLength = 1 << 30
	header := picture.Buffers[0].Data[12:33] // the PNG's IHDR chunk
	binary.BigEndian.PutUint32(header[4:], 15000)
	binary.BigEndian.PutUint32(header[8:], 15000)
	binary.BigEndian.PutUint32(header[17:], crc32.ChecksumIEEE(header[:17]))

	for cause, m := range map[string]modelmaker.Maker{"too large": accessor, "byteLength is 1073741824": buffer, "15000 by 15000": picture} {
		data := m.JSON()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(data)
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, cause)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(4<<20), cause)
	}
}
