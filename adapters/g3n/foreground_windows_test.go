//go:build cgo

package g3n

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
)

func TestOpenLeavesTheForegroundLockAsItWas(t *testing.T) {
	const marker, timeout = "ORRERY_FIRST_OPEN", 123_000
	if os.Getenv(marker) == "" { // GLFW starts only once in a process.
		open(t, WithHidden()) // If the child started Wine's desktop, that would keep its output open.
		t.Setenv(marker, "1")
		output, err := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$").CombinedOutput()
		require.NoError(t, err, "%s", output)
		t.Logf("%s", output)
		return
	}
	before, ok := desktop.ForegroundLock()
	if !ok || !desktop.SetForegroundLock(timeout) {
		t.Skip("this process may not change the lock, and so GLFW may not either")
	}
	defer desktop.SetForegroundLock(before)

	open(t, WithHidden())

	after, _ := desktop.ForegroundLock()
	assert.EqualValues(t, timeout, after)
}
