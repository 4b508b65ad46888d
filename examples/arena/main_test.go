package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
)

func run(t *testing.T, args ...string) (code int, output string) {
	var out strings.Builder
	code = runner.Run(t.Context(), arena(), append([]string{"-renderer", "mock"}, args...), &out, &out)
	return code, out.String()
}

func TestASeedGivesTheSameGameEveryTimeWithOrWithoutALog(t *testing.T) {
	code, first := run(t, "-frames", "1200")
	require.Zero(t, code, first)
	assert.Regexp(t, `scene: play\ngame: 1, wave [2-9]\n`, first)

	path := filepath.Join(t.TempDir(), "arena.log")
	_, second := run(t, "-frames", "1200", "-log", path)
	assert.Equal(t, first, second)
	log, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)^entered title\n.*wave 2 began\n.*left play\n$`, string(log))

	_, other := run(t, "-frames", "1200", "-seed", "2")
	assert.NotEqual(t, first, strings.Replace(other, "seed 2", "seed 1", 1))
}

func TestALogThatCannotBeCreatedIsAnErrorThatNamesIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "arena.log")

	code, output := run(t, "-frames", "1", "-log", path)

	assert.Equal(t, 1, code)
	assert.Contains(t, output, path)
}
