package main

import (
	"embed"
	"fmt"

	"github.com/orrery-ecs/orrery/system/wasm"
)

// In a browser the guest is interpreted, so it steers fewer and larger fish.
const shoalSize, fishSize = 25, 1.9

// A page has one thread, so nothing could stop a guest that overran its time.
var guestOptions = []wasm.Option{wasm.WithTimeLimit(0)}

// The whole folder is named, so that this compiles before the guest has been built.
//
//go:embed guest
var guestFiles embed.FS

func guestCode() ([]byte, error) {
	code, err := guestFiles.ReadFile("guest/sea.wasm")
	if err != nil {
		return nil, fmt.Errorf("the guest is not built; run go generate ./examples/wasm, and build again: %w", err)
	}
	return code, nil
}
