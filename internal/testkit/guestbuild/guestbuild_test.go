package guestbuild

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheHostsSettingsAndFolderDoNotMatter(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GOFLAGS", "-race -mod=vendor")
	t.Setenv("GOARCH", "386")

	code, err := Build("package main\nfunc main() {}")

	require.NoError(t, err)
	assert.Equal(t, "\x00asm", string(code[:4]))
}

func TestAMistakeComesWithTheCompilersWords(t *testing.T) {
	_, err := Build("package main\nfunc main() { swim() }")

	assert.ErrorContains(t, err, "undefined: swim")
}

func TestAMissingToolchainIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())

	_, err := Build("package main")

	assert.ErrorContains(t, err, "needs the go command")
}
