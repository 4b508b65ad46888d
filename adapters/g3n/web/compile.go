package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// program is a main package, compiled for the browser.
type program struct {
	name string
	wasm []byte
	// support is the wasm_exec.js of the compiler, which fits no other version of Go.
	support []byte
}

func compile(ctx context.Context, c config) (p program, err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return p, fmt.Errorf("building needs the go command on the PATH: %w", err)
	}
	if p.name, err = nameOfMain(ctx, c); err != nil {
		return p, err
	}
	if p.support, err = readSupport(ctx); err != nil {
		return p, err
	}
	scratch, err := os.MkdirTemp("", "orrery-web-")
	if err != nil {
		return p, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	file := filepath.Join(scratch, "main.wasm")
	if _, err := goCommand(ctx, c.forPackage("build", "-trimpath", "-o", file)...); err != nil {
		return p, fmt.Errorf("%s does not compile for the browser (GOOS=js GOARCH=wasm):\n%w", c.pkg, err)
	}
	p.wasm, err = os.ReadFile(file)
	return p, err
}

// forPackage ends a go command with the user's build flags and package. A flag
// that was not given is left out, so that GOFLAGS can still set it.
func (c config) forPackage(args ...string) []string {
	if c.tags != "" {
		args = append(args, "-tags", c.tags)
	}
	if c.ldflags != "" {
		args = append(args, "-ldflags", c.ldflags)
	}
	return append(args, c.pkg)
}

// majorVersion ends an import path, as in game/v2, and is no part of the program's name.
var majorVersion = regexp.MustCompile(`/v([2-9]|[1-9]\d+)$`)

// nameOfMain checks that c names one main package: go build would write a library's
// archive without complaint.
func nameOfMain(ctx context.Context, c config) (string, error) {
	list, err := goCommand(ctx, c.forPackage("list", "-find", "-f", "{{.Name}} {{.ImportPath}}")...)
	if err != nil {
		return "", fmt.Errorf("cannot load the package %s for the browser (GOOS=js GOARCH=wasm):\n%w", c.pkg, err)
	}
	name, importPath, _ := strings.Cut(list, " ")
	switch {
	case list == "":
		return "", fmt.Errorf("%s matches no package; name the folder that has func main", c.pkg)
	case strings.Contains(list, "\n"):
		return "", fmt.Errorf("%s matches %d packages; name the one that has func main", c.pkg, strings.Count(list, "\n")+1)
	case name != "main":
		return "", fmt.Errorf("%s is package %s, not a main package; name the folder that has func main", importPath, name)
	case strings.HasSuffix(c.pkg, ".go"):
		return strings.TrimSuffix(filepath.Base(c.pkg), ".go"), nil
	}
	return path.Base(majorVersion.ReplaceAllString(importPath, "")), nil
}

func readSupport(ctx context.Context) ([]byte, error) {
	root, err := goCommand(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	support, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, fmt.Errorf("this installation of Go lacks its support file for browsers: %w", err)
	}
	return support, nil
}

// goCommand runs go for the browser and returns its output. Its error is what go said.
func goCommand(ctx context.Context, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil && complaints.Len() > 0 {
		err = errors.New(strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(out)), err
}
