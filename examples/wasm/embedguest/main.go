// Embedguest builds guest/sea.wasm, which the browser's build of the example embeds.
// Run it with go generate.
package main

import (
	"log"
	"os"

	"github.com/orrery-ecs/orrery/internal/testkit/guestbuild"
)

func main() {
	source, err := os.ReadFile("guest/main.go")
	if err != nil {
		log.Fatal(err)
	}
	code, err := guestbuild.Build(string(source))
	if err == nil {
		err = os.WriteFile("guest/sea.wasm", code, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
