package guest

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPanicIsLoggedDespiteChatterButACrashLoopDoesNotFlood(t *testing.T) {
	var out strings.Builder
	stderr := Stream{Log: &Log{Logger: slog.New(slog.NewTextHandler(&out, nil))}}
	for range 2 * maxRecords {
		fmt.Fprintln(&stderr, "chatter")
		stderr.Flush()
	}

	for range 50 {
		fmt.Fprintln(&stderr, "panic: no path\n\ngoroutine 1")
		assert.Equal(t, "panic: no path", stderr.LastWords())
	}

	assert.Equal(t, maxLastWords, strings.Count(out.String(), "no path"))
}
