//go:build !js

package main

import (
	_ "embed"
	"sync"

	"github.com/orrery-ecs/orrery/internal/testkit/guestbuild"
	"github.com/orrery-ecs/orrery/system/wasm"
)

const shoalSize, fishSize = 250, 1

var guestOptions []wasm.Option

//go:embed guest/main.go
var guestSource string

// guestCode builds the guest. A game that ships would embed the .wasm file instead.
var guestCode = sync.OnceValues(func() ([]byte, error) { return guestbuild.Build(guestSource) })
