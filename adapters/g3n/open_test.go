package g3n_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n"
)

func TestWithoutADisplayOpenNamesTheRemedy(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only X11 names its display in the environment")
	}
	if os.Getenv("ORRERY_TEST_CHILD") == "1" {
		for range 2 {
			_, err := g3n.Open()
			require.ErrorIs(t, err, g3n.ErrUnavailable)
			require.ErrorContains(t, err, "or use adapters/mock")
		}
		return
	}
	// A process stays connected to its first display, so each case needs its own.
	for _, display := range []string{"", filepath.Join(t.TempDir(), "nothing")} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "ORRERY_TEST_CHILD=1", "DISPLAY="+display)
		output, err := child.CombinedOutput()
		require.NoError(t, err, "DISPLAY=%s\n%s", display, output)
	}
}

func TestBadOptionsAreRefusedByName(t *testing.T) {
	for name, option := range map[string]g3n.Option{
		"WithSize": g3n.WithSize(0, 100), "WithMSAA": g3n.WithMSAA(-1), "WithPixelRatio": g3n.WithPixelRatio(math.NaN()),
	} {
		_, err := g3n.Open(option)
		require.ErrorContains(t, err, name)
	}
}
