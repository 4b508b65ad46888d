package main

import (
	"sync"
	"time"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/guestbuild"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
)

func wasmCases() []Case {
	return []Case{
		{Name: "`wasm.Batch` adds velocity to position, with no time limit", Size: headlineSize, Contenders: []Contender{
			{"Orrery", moveInGuest("move", 0)}, {"our own `Chunks`", moveInHost},
		}},
		{Name: "`wasm.Batch`, the same with the time limit", Size: headlineSize, Contenders: []Contender{
			{"Orrery", moveInGuest("move", time.Second)}, {"our own `Chunks`", moveInHost},
		}},
		{Name: "`wasm.Batch`, only the copying", Size: headlineSize, Contenders: []Contender{
			{"Orrery", moveInGuest("idle", 0)}, {"the whole work in `Chunks`", func(n int) Trial {
				set := together(1).orrery(n)
				return Trial{Run: func() { addVelocities(set) }, Result: func() float64 { return float64(set.Len()) }}
			}},
		}},
		{Name: "A call through `wasm.Func` with the time limit", Size: 1000, Contenders: []Contender{
			{"Orrery", callGuest(time.Second)}, {"the same without", callGuest(0)},
		}},
	}
}

const guestSource = `package main

import "unsafe"

type vec struct{ X, Y float64 }

var scratch []byte

func main() {}

//go:wasmexport buffer
func buffer(size int32) *byte {
	scratch = make([]byte, size)
	return &scratch[0]
}

//go:wasmexport move
func move(positions, velocities unsafe.Pointer, n int32, dt float64) {
	ps, vs := unsafe.Slice((*vec)(positions), n), unsafe.Slice((*vec)(velocities), n)
	for i := range ps {
		ps[i].X += vs[i].X * dt
		ps[i].Y += vs[i].Y * dt
	}
}

//go:wasmexport idle
func idle(positions, velocities unsafe.Pointer, n int32, dt float64) {}

//go:wasmexport add
func add(a, b int32) int32 { return a + b }
`

var guestCode = sync.OnceValues(func() ([]byte, error) { return guestbuild.Build(guestSource) })

func loadGuest(limit time.Duration) *wasm.Module {
	code, err := guestCode()
	must(err)
	w := world.New()
	must(w.Use(wasm.Plugin(wasm.WithTimeLimit(limit))))
	modules, err := world.Service[*wasm.Modules](w)
	must(err)
	guest, err := modules.Load("guest", code)
	must(err)
	return guest
}

func moveInGuest(export string, limit time.Duration) func(int) Trial {
	return func(n int) Trial {
		set := together(1).orrery(n)
		move, err := wasm.Batch(loadGuest(limit), export, wasm.InOut[Position](), wasm.In[Velocity]())
		must(err)
		result := func() float64 { return sumPositions(set) }
		if export == "idle" {
			result = func() float64 { return float64(set.Len()) }
		}
		return Trial{Run: func() { must(move(set, 1)) }, Result: result}
	}
}

func moveInHost(n int) Trial {
	set := together(1).orrery(n)
	return Trial{Run: func() { addVelocities(set) }, Result: func() float64 { return sumPositions(set) }}
}

func addVelocities(set *entity.Set) {
	for c := range set.Chunks() {
		ps, vs := entity.Slice[Position](c), entity.Slice[Velocity](c)
		for i := range ps {
			ps[i].X += vs[i].X
			ps[i].Y += vs[i].Y
		}
	}
}

func callGuest(limit time.Duration) func(int) Trial {
	return func(n int) Trial {
		add, err := wasm.Func[func(a, b int32) int32](loadGuest(limit), "add")
		must(err)
		var total int32
		return Trial{Run: func() {
			for range n {
				total = add(total, 1)
			}
		}, Result: func() float64 { return float64(total) }}

	}
}
