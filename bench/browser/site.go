package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/orrery-ecs/orrery/bench/browser/internal/room"
	"github.com/orrery-ecs/orrery/bench/internal/peer"
)

const module = "github.com/orrery-ecs/orrery"

//go:embed race.html
var racePage []byte

// weighHello returns the bytes of the program that the web command writes for hello.
func weighHello(ctx context.Context, dir string) (int64, error) {
	site := filepath.Join(dir, "hello")
	if _, err := peer.Output(exec.CommandContext(ctx, "go", "run", module+"/adapters/g3n/web", "-o", site, module+"/examples/hello")); err != nil {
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
	if err := peer.FetchThree(ctx, dir); err != nil {
		return err
	}
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-o", filepath.Join(dir, "contender.wasm"), module+"/bench/browser/contender")
	build.Env = append(build.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	if _, err := peer.Output(build); err != nil {
		return err
	}
	root, err := peer.Output(exec.CommandContext(ctx, "go", "env", "GOROOT"))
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
