package errlog_test

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/core/errlog"
	"github.com/orrery-ecs/orrery/internal/core/scope"
)

func captureLog(t *testing.T) *bytes.Buffer {
	out, before := new(bytes.Buffer), log.Writer()
	log.SetOutput(out)
	t.Cleanup(func() { log.SetOutput(before) })
	return out
}

func TestEndlessNewSourcesComeToCountAsOne(t *testing.T) {
	var l errlog.Log
	logged := captureLog(t)
	for i := range 2000 {
		l.Write(slog.LevelError, fmt.Sprint(i), "boom", "")
	}
	assert.Equal(t, 1000+4, strings.Count(logged.String(), "boom"))
}

func TestAHandlerIsNotHandedItsOwnErrors(t *testing.T) {
	var sink errlog.Sink
	logged, rt := captureLog(t), scope.NewRuntime(nil)
	assert.True(t, sink.Hand(rt, func(error) {
		assert.True(t, sink.Handling())
		assert.False(t, sink.Hand(rt, func(error) { t.Error("nested") }, io.EOF))
	}, io.EOF))
	assert.False(t, sink.Hand(rt, func(error) { panic("boom") }, io.EOF))
	sink.Error(io.EOF)
	assert.Contains(t, logged.String(), "panic in the error handler: boom\ngoroutine")
	assert.Contains(t, logged.String(), "ERROR EOF")
}
