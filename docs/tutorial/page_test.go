package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A Go block of the page is a whole file, named by the line above it.
var pasted = regexp.MustCompile("(?s)`(\\w+\\.go)`:\n\n```go\n(.*?)```")

func TestPastingThePageCompilesAtEveryStepAndEndsWithThisGame(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	dir := t.TempDir()
	for step := range strings.SplitSeq(read("../tutorial.md"), "\n## ") {
		blocks := pasted.FindAllStringSubmatch(step, -1)
		if blocks == nil {
			continue
		}
		for _, block := range blocks {
			require.NoError(t, os.WriteFile(filepath.Join(dir, block[1]), []byte(block[2]), 0o600))
		}
		files, err := filepath.Glob(filepath.Join(dir, "*.go"))
		require.NoError(t, err)
		out, err := exec.Command("go", append([]string{"vet"}, files...)...).CombinedOutput()
		heading, _, _ := strings.Cut(step, "\n")
		require.NoError(t, err, "%s\n%s", heading, out)
	}

	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	for _, file := range files {
		if file != "page_test.go" {
			assert.Equal(t, read(file), read(filepath.Join(dir, file)), file)
		}
	}
}
