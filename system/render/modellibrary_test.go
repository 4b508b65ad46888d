package render

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestBehindAWrapperModelsComeFromTheAdaptersFilesAndThenTheSystems(t *testing.T) {
	slider, banner, junk := modelmaker.Slider().GLB(), modelmaker.Banner().GLB(), []byte("junk")
	folder := t.TempDir()
	t.Chdir(folder)
	for name, data := range map[string][]byte{"both.glb": banner, "disk.glb": banner, "spare.glb": banner, "disk-junk.glb": junk} {
		require.NoError(t, os.WriteFile(name, data, 0o600))
	}
	inner := mock.New(mock.WithFS(fstest.MapFS{
		"both.glb": {Data: slider}, "own.glb": {Data: slider}, "spare.glb": {Data: junk}, "own-junk.glb": {Data: junk},
	}))
	wrapped := struct{ renderer.RendererAdapter }{inner}

	for name, animation := range map[string]string{
		"own.glb": "slide", "both.glb": "slide",
		"disk.glb": "raise", "spare.glb": "raise", filepath.Join(folder, "both.glb"): "raise",
	} {
		file := new(library).hold(name, wrapped)
		require.NoError(t, file.err)
		assert.Equal(t, animation, file.model.Animations()[0].Name, name)
	}
	for name, missing := range map[string]bool{"own-junk.glb": false, "disk-junk.glb": false, "none.glb": true} {
		err := new(library).hold(name, wrapped).err
		assert.ErrorContains(t, err, name)
		assert.Equal(t, missing, errors.Is(err, fs.ErrNotExist), "%v", err)
	}
	assert.ErrorIs(t, new(library).hold("disk.glb", inner).err, fs.ErrNotExist, "with no wrapper, only the adapter's files are read")
}
