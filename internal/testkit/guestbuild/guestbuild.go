// Package guestbuild compiles a Go program to a WebAssembly module with the
// machine's own toolchain, so that the repository need hold no binary.
package guestbuild

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Build compiles source, a main package of one file that imports only the standard
// library. It depends on neither the working directory nor the network.
func Build(source string) (code []byte, err error) {
	tool, err := exec.LookPath("go")
	if err != nil {
		return nil, fmt.Errorf("building the WebAssembly guest needs the go command; install Go 1.24 or later and put it on the PATH: %w", err)
	}
	dir, err := os.MkdirTemp("", "orrery-guest-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	for name, text := range map[string]string{"go.mod": "module guest\n\ngo 1.24\n", "main.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	cmd := exec.Command(tool, "build", "-buildmode=c-shared", "-buildvcs=false", "-o", "guest.wasm", ".")
	cmd.Dir = dir
	// GOFLAGS is replaced, since the user's, such as -race or -mod=vendor, are meant for the host.
	cmd.Env = append(cmd.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0", "GOFLAGS=-trimpath", "GOWORK=off", "GOTOOLCHAIN=local")
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the WebAssembly guest with %s: %w\n%s", tool, err, output)
	}
	return os.ReadFile(filepath.Join(dir, "guest.wasm"))
}
