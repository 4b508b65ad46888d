package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// release is the commit that today's code is held to.
const release = "d12627b"

//go:embed *.go
var sources embed.FS

var errNoCommit = errors.New("this checkout does not have that commit; fetch the whole history")

// builds is this command, built against other commits of the repository.
type builds struct {
	folder   string // temporary
	programs map[string]string
}

// against returns the path of the program for a commit, which it builds on first use.
func (b *builds) against(commit string) (program string, err error) {
	if program = b.programs[commit]; program != "" {
		return program, nil
	}
	top, err := command("", "git", "rev-parse", "--show-toplevel")
	if err == nil {
		_, err = command(top, "git", "cat-file", "-e", commit+"^{commit}")
	}
	if err != nil {
		return "", errNoCommit
	}
	if b.folder == "" {
		if b.folder, err = os.MkdirTemp("", "orrery-cubes-"); err != nil {
			return "", err
		}
		b.programs = map[string]string{}
	}
	tree := filepath.Join(b.folder, fmt.Sprint(len(b.programs)))
	if err = build(top, commit, tree); err != nil {
		return "", fmt.Errorf("building against %s: %w", commit, err)
	}
	b.programs[commit] = filepath.Join(tree, "program")
	return b.programs[commit], nil
}

// build unpacks a commit into a new folder, and builds today's sources there as "program".
func build(repository, commit, tree string) error {
	if err := os.CopyFS(filepath.Join(tree, "contender"), sources); err != nil {
		return err
	}
	for _, step := range [][]string{
		{"git", "-C", repository, "archive", "-o", tree + ".tar", commit},
		{"tar", "-xf", tree + ".tar"},
		{"go", "build", "-tags", "older", "-o", "program", "./contender"},
	} {
		if _, err := command(tree, step[0], step[1:]...); err != nil {
			return err
		}
	}
	return nil
}

func (b *builds) remove() error { return os.RemoveAll(b.folder) }

// command runs a program in a folder, and returns what it printed.
func command(folder, name string, args ...string) (string, error) {
	var complaints bytes.Buffer
	process := exec.Command(name, args...)
	process.Dir, process.Stderr = folder, &complaints
	out, err := process.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", name, err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}
