package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/orrery-ecs/orrery/bench/browser/internal/room"
)

const (
	module       = "github.com/orrery-ecs/orrery"
	threeVersion = "0.188.0"
)

//go:embed race.html
var racePage []byte

// weighHello returns the bytes of the program that the web command writes for hello.
func weighHello(ctx context.Context, dir string) (int64, error) {
	site := filepath.Join(dir, "hello")
	if _, err := output(exec.CommandContext(ctx, "go", "run", module+"/adapters/g3n/web", "-o", site, module+"/examples/hello")); err != nil {
		return 0, err
	}
	info, err := os.Stat(filepath.Join(site, "main.wasm.gz"))
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// buildSite fills dir with race.html, as index.html, and all that it loads.
func buildSite(ctx context.Context, dir string, scene room.Scene) error {
	install := exec.CommandContext(ctx, "npm", "install", "--prefix", dir, "--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "three@"+threeVersion)
	if _, err := output(install); err != nil {
		return fmt.Errorf("fetching three.js, which needs Node.js and npm: %w", err)
	}
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-o", filepath.Join(dir, "contender.wasm"), module+"/bench/browser/contender")
	build.Env = append(build.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	if _, err := output(build); err != nil {
		return err
	}
	root, err := output(exec.CommandContext(ctx, "go", "env", "GOROOT"))
	if err != nil {
		return err
	}
	sceneJSON, err := json.Marshal(scene)
	return errors.Join(err,
		os.CopyFS(dir, os.DirFS(filepath.Join(root, "lib", "wasm"))),
		os.CopyFS(dir, os.DirFS(filepath.Join(dir, "node_modules", "three", "build"))),
		os.WriteFile(filepath.Join(dir, "scene.json"), sceneJSON, 0o600),
		os.WriteFile(filepath.Join(dir, "index.html"), racePage, 0o600),
	)
}

func output(cmd *exec.Cmd) (string, error) {
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}
