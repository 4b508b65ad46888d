package paint_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

func TestEveryShaderLinksForWebGL2(t *testing.T) {
	const header = "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\nprecision highp sampler2DShadow;\n"
	validator, err := exec.LookPath("glslangValidator")
	if err != nil {
		t.Skip("glslangValidator is not on PATH; Debian has it in glslang-tools")
	}
	e := newEasel(t)
	e.fill()
	e.fillWithEveryFeature()
	block := e.frame().Draws[0].Blocks[0]
	e.fillWithLight()
	e.frame()
	must(e.CreateLight(renderer.LightSpec{Shadows: true}))
	e.frame()
	require.NoError(t, e.SetEnvironment(nil))
	e.frame()
	framed := 0
	for _, spec := range e.device.Programs() {
		vertex, fragment := spec.Shaders(header)
		name := filepath.Join(t.TempDir(), "shader")
		require.NoError(t, os.WriteFile(name+".vert", []byte(vertex), 0o600))
		require.NoError(t, os.WriteFile(name+".frag", []byte(fragment), 0o600))
		report, err := exec.CommandContext(t.Context(), validator, "-l", "-q", name+".vert", name+".frag").CombinedOutput()
		require.NoError(t, err, "%s", report)
		if size := regexp.MustCompile(`(?m)^Frame: .* size (\d+),`).FindSubmatch(report); size != nil {
			assert.Equal(t, fmt.Sprint(len(block)), string(size[1]), "WebGL refuses a block that is too short")
			framed++
		}
	}
	assert.Greater(t, framed, 20)
}
