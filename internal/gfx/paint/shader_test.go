package paint_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryShaderLinksForWebGL2(t *testing.T) {
	const header = "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
	validator, err := exec.LookPath("glslangValidator")
	if err != nil {
		t.Skip("glslangValidator is not on PATH; Debian has it in glslang-tools")
	}
	e := newEasel(t)
	e.fill()
	e.fillWithEveryFeature()
	block := e.frame().Draws[0].Blocks[0]
	for _, spec := range e.device.Programs() {
		vertex, fragment := spec.Shaders(header)
		name := filepath.Join(t.TempDir(), "shader")
		require.NoError(t, os.WriteFile(name+".vert", []byte(vertex), 0o600))
		require.NoError(t, os.WriteFile(name+".frag", []byte(fragment), 0o600))
		report, err := exec.CommandContext(t.Context(), validator, "-l", "-q", name+".vert", name+".frag").CombinedOutput()
		require.NoError(t, err, "%s", report)
		assert.Regexp(t, fmt.Sprintf(`(?m)^Frame: .* size %d,`, len(block)), string(report), "WebGL refuses a block that is too short")
	}
}
