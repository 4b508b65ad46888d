//go:build gc && !go1.28 && !js

package hookcheck_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A test's own binary keeps every method, so this one builds a program.
func TestTheWarningsDoNotKeepUnusedMethodsInAProgram(t *testing.T) {
	program := filepath.Join(t.TempDir(), "careless.exe")
	out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "./testdata/careless").CombinedOutput()
	require.NoError(t, err, string(out))

	out, err = exec.CommandContext(t.Context(), program).CombinedOutput()
	require.NoError(t, err, string(out))
	for _, want := range []string{"the method OnUpdte", "query.missing", "the method OnUpdat,", "the OnShutdown of the aspect"} {
		assert.Contains(t, string(out), want)
	}
	assert.Len(t, strings.Split(strings.TrimSpace(string(out)), "\n"), 4, string(out))

	built, err := os.ReadFile(program)
	require.NoError(t, err)
	assert.Zero(t, strings.Count(string(built), "the body of an unused method"))
}
