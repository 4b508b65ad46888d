package main

import "fmt"

// driver is one of Mesa's, by the name that the table gives it.
type driver string

const (
	// noop accepts every call and draws nothing, which leaves the CPU's side of a frame.
	noop driver = "GALLIUM_NOOP=1"
	// llvmpipe draws in software.
	llvmpipe driver = "llvmpipe"
)

func (d driver) environment() []string {
	return []string{"LIBGL_ALWAYS_SOFTWARE=1", "GALLIUM_DRIVER=llvmpipe", fmt.Sprint("GALLIUM_NOOP=", d == noop)}
}

// job is what one contender does.
type job struct {
	Scene  scene
	Driver driver
	// Plain uses g3n alone, in place of Orrery.
	Plain bool
	// Destroy times the destruction of the cubes, in place of a frame.
	Destroy bool
}

// contest is a row of the table.
type contest struct {
	work, against string
	// target is the most that the first contender's time may be of the second's. 0 is none.
	target     float64
	contenders [2]job
}

func cases(s scene) []contest {
	turning := s
	turning.Turning = true
	return []contest{
		againstPlain("moving", job{Scene: s, Driver: noop}, 0.1),
		againstPlain("moving", job{Scene: s, Driver: llvmpipe}, 0.6),
		againstPlain("moving", job{Scene: s.inDefaultWindow(), Driver: llvmpipe}, 0.6),
		againstPlain("moving and turning", job{Scene: turning, Driver: noop}, 0),
		tenfold("A frame of %s moving cubes", job{Scene: s, Driver: noop}),
		tenfold("A frame of %s moving cubes", job{Scene: s, Driver: llvmpipe}),
		tenfold("Destroying %s cubes", job{Scene: s, Driver: noop, Destroy: true}),
	}
}

func againstPlain(motion string, orrery job, target float64) contest {
	plain := orrery
	plain.Plain = true
	work := fmt.Sprintf("A frame of %s %s cubes", grouped(orrery.Scene.Cubes), motion)
	return contest{work, "plain g3n", target, [2]job{orrery, plain}}
}

func tenfold(work string, few job) contest {
	many := few
	many.Scene.Cubes *= 10
	return contest{fmt.Sprintf(work, grouped(many.Scene.Cubes)), grouped(few.Scene.Cubes), 12, [2]job{many, few}}
}
