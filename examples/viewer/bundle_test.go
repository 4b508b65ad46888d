package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
)

func TestTheBundledFilesOpenWithoutADisk(t *testing.T) {
	t.Chdir(t.TempDir())
	for file, want := range map[string]string{bundledModel: `animation "wave"`, "scenes/yard.json": "0 warnings"} {
		var stdout, stderr strings.Builder

		code := runner.Run(t.Context(), viewer(bundle(), &stdout, &stderr), []string{"-renderer", "mock", "-frames", "2", file}, &stdout, &stderr)

		assert.Zero(t, code, file)
		assert.Empty(t, stderr.String(), file)
		assert.Contains(t, stdout.String(), want)
	}
}
