package main

import (
	"fmt"
	"io"
	"runtime"

	"github.com/mlange-42/ark/ecs"

	"github.com/orrery-ecs/orrery/entity"
)

func liveHeap() float64 {
	runtime.GC()
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// growth returns by how many bytes fn grows the live heap.
func growth(fn func()) float64 {
	before := liveHeap()
	fn()
	return liveHeap() - before
}

// printMemory reports the heap of n entities, and what churn and rare components add.
func printMemory(out io.Writer, n int) {
	const mb = 1 << 20
	type large [1024]byte
	w, _ := trackedWorld(Position{}, Velocity{})
	list, random := make([]entity.Entity, n), newRand()
	ours := growth(func() { spawnConstant(w, list) })

	var peer *ecs.World
	theirs := growth(func() {
		peer = ecs.NewWorld()
		both := ecs.NewMap2[Position, Velocity](peer)
		for range n {
			both.NewEntity(&Position{}, &Velocity{})
		}
	})
	churned := growth(func() {
		for range 10 * n {
			i := random.IntN(n)
			list[i].Destroy()
			spawnConstant(w, list[i:i+1])
		}
	})
	spawnedWith := growth(func() { w.SpawnMany(100, entity.NewPrefab(Position{}, Velocity{}, large{}), nil) })
	addedLater := growth(func() {
		for range 100 {
			entity.Add(list[random.IntN(n)], large{})
		}
	})
	runtime.KeepAlive(peer)
	runtime.KeepAlive(list)

	_, _ = fmt.Fprintf(out, `
| Live heap, %d entities of two components | MiB |
|---|--:|
| Orrery | %.1f |
| Ark (ratio %.2f; target 1.3) | %.1f |
| Growth over %d spawns and destroys | %.2f |
| A 1 KiB component on 100 entities spawned with it | %.1f |
| The same, added later to 100 at random (target 4) | %.1f |
`, n, ours/mb, ours/theirs, theirs/mb, 10*n, churned/mb, spawnedWith/mb, addedLater/mb)
}
