//go:build wasip1

// Guest does what the tests ask of a real Go program.
package main

import (
	"math/rand/v2"
	"os"
	"time"
)

//go:wasmimport orrery emit
func emit(name string, value float64)

var hoard [][]byte

func init() { emit("started", 1) }
func main() {}

//go:wasmexport tell
func tell() {
	text, _ := os.ReadFile("/note.txt")
	_, _ = os.Stdout.WriteString("file=" + string(text) + " env=" + os.Getenv("LEVEL") + "\n")
}

//go:wasmexport scribble
func scribble() bool { return os.WriteFile("/note.txt", []byte("spoilt"), 0o600) == nil }

//go:wasmexport now
func now() int64 { return time.Now().Unix() }

//go:wasmexport random
func random() uint64 { return rand.Uint64() }

//go:wasmexport fail
func fail(how int32) {
	switch how {
	case 0:
		panic("no path")
	case 1:
		os.Exit(0)
	}
	for {
		hoard = append(hoard, make([]byte, 4<<20))
	}
}
