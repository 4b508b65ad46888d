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

var notes = map[uint32][]byte{}

// churn makes garbage, keeps some, and grows its stack. Its result depends on the order of
// a map, the clock and the random source.
//
//go:wasmexport churn
func churn(depth int32) (sum uint64) {
	notes[rand.Uint32N(16)] = make([]byte, rand.IntN(400<<10))
	for key, note := range notes {
		sum = sum*31 + uint64(key) + uint64(len(note))
	}
	return sum + descend(depth) + uint64(time.Now().UnixNano())
}

func descend(depth int32) uint64 {
	if depth == 0 {
		return rand.Uint64()
	}
	return descend(depth-1) + 1
}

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
