//go:build wasip1

// Guest is the mind of the fish and the shark. It runs inside the game as WebAssembly,
// and knows nothing of entities or drawing.
package main

import (
	"math"
	"unsafe"
)

//go:wasmimport orrery log
func log(message string)

//go:wasmimport orrery emit
func emit(name string, value float64)

type vec struct{ x, y, z float64 }

func (a vec) plus(b vec, times float64) vec {
	return vec{a.x + b.x*times, a.y + b.y*times, a.z + b.z*times}
}
func (a vec) minus(b vec) vec  { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) squared() float64 { return a.x*a.x + a.y*a.y + a.z*a.z }
func (a vec) withLength(n float64) vec {
	return vec{}.plus(a, n/math.Sqrt(a.squared()+1e-12))
}

// These have the layout of Swimmer, Kind and Sea in the game.
type (
	swimmer struct{ position, velocity vec }
	kind    struct{ shoal int32 }
	state   struct {
		shark       swimmer
		time, alarm float64
	}
)

var (
	sea     = state{shark: swimmer{vec{-20, 2, 14}, vec{6, 0, 0}}}
	lures   [3]vec
	scratch []byte
)

func init() { log("the shoals are awake") }
func main() {}

//go:wasmexport sea
func seaAddress() *byte { return (*byte)(unsafe.Pointer(&sea)) }

//go:wasmexport buffer
func buffer(size int32) *byte {
	scratch = make([]byte, size)
	return &scratch[0]
}

// step moves the points that the shoals follow, and sends the shark after each in turn.
//
//go:wasmexport step
func step(dt float64) {
	sea.time += dt
	sea.alarm = max(sea.alarm-dt, 0)
	for i := range lures {
		angle := 0.38*sea.time + 2*math.Pi*float64(i)/3
		lures[i] = vec{15 * math.Cos(angle), 4 * math.Sin(2*angle+float64(i)), 12 * math.Sin(angle)}
	}
	shark := &sea.shark
	chase := lures[int(sea.time/6)%3].minus(shark.position).withLength(15)
	shark.velocity = shark.velocity.plus(chase, dt).withLength(9)
	shark.position = shark.position.plus(shark.velocity, dt)
}

// The fish are sorted into a grid, as seen from above, to find their neighbours.
const cells, cellSize = 64, 1.6

var (
	first [cells * cells]int32 // a fish's number, from 1
	next  []int32
)

func cellOf(p vec) int {
	along := func(v float64) int { return min(max(int(v/cellSize+cells/2), 1), cells-2) }
	return along(p.x)*cells + along(p.z)
}

//go:wasmexport steer
func steer(swimmers, kinds unsafe.Pointer, n int32, dt float64) {
	fish, kind := unsafe.Slice((*swimmer)(swimmers), n), unsafe.Slice((*kind)(kinds), n)
	clear(first[:])
	next = next[:0]
	for i := range fish {
		cell := cellOf(fish[i].position)
		next, first[cell] = append(next, first[cell]), int32(i+1)
	}
	for i := range fish {
		f := &fish[i]
		toLure := lures[kind[i].shoal].minus(f.position)
		pull := 2 + min(toLure.squared()/18, 22)
		if sea.alarm > 0 {
			pull = -18
		}
		force := flock(fish, i).plus(toLure.withLength(pull), 1)

		away := f.position.minus(sea.shark.position)
		if d := away.squared(); d < 4 {
			emit("caught", float64(kind[i].shoal))
			f.position = toLure.withLength(-40).plus(f.position, 1) // a new one swims in
		} else if d < 30 {
			force = force.plus(away.withLength(30-d), 1)
		}
		v := f.velocity.plus(force, dt)
		speed := math.Sqrt(v.squared())
		f.velocity = v.withLength(speed + (6.5-speed)*min(3*dt, 1))
		f.position = f.position.plus(f.velocity, dt)
	}
}

// flock returns the force that keeps a fish apart from its neighbours and in step with them.
func flock(fish []swimmer, i int) (force vec) {
	f := fish[i]
	home := cellOf(f.position)
	for _, offset := range [...]int{0, -1, 1, -cells, cells} {
		for j, left := first[home+offset], 8; j != 0 && left > 0; j, left = next[j-1], left-1 {
			other := &fish[j-1]
			away := f.position.minus(other.position)
			if d := away.squared(); d < 2.5 {
				force = force.plus(away, 3.5/(d+0.05)).plus(other.velocity.minus(f.velocity), 0.5)
			}
		}
	}
	return force
}

// crash has a bug, to show what the game makes of one.
//
//go:wasmexport crash
func crash() {
	shoal := len(lures)
	lures[shoal] = vec{}
}
