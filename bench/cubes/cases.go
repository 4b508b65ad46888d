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
	// Commit, if not "", is the commit of Orrery to use in place of the working tree.
	Commit string

	program string // that was built against Commit
}

// contest is a row of the table.
type contest struct {
	work, against string
	// target is the most that the first contender's time may be of the second's. 0 is none.
	target     float64
	contenders [2]job
	// check, if not nil, fails unless both draw the same.
	check func([2]job) error
}

func cases(s scene) []contest {
	turning := s
	turning.Turning = true
	return append([]contest{
		againstPlain("moving", job{Scene: s, Driver: noop}, 0.1),
		againstPlain("moving", job{Scene: s, Driver: llvmpipe}, 0.6),
		againstPlain("moving", job{Scene: s.inDefaultWindow(), Driver: llvmpipe}, 0.6),
		againstPlain("moving and turning", job{Scene: turning, Driver: noop}, 0),
		tenfold("A frame of %s moving cubes", job{Scene: s, Driver: noop}),
		tenfold("A frame of %s moving cubes", job{Scene: s, Driver: llvmpipe}),
		tenfold("Destroying %s cubes", job{Scene: s, Driver: noop, Destroy: true}),
	}, particleCases(s)...)
}

func againstPlain(motion string, orrery job, target float64) contest {
	plain := orrery
	plain.Plain = true
	work := fmt.Sprintf("A frame of %s %s cubes", grouped(orrery.Scene.Cubes), motion)
	return contest{work: work, against: "plain g3n", target: target, contenders: [2]job{orrery, plain}}
}

func tenfold(work string, few job) contest {
	many := few
	many.Scene.Cubes *= 10
	return contest{work: fmt.Sprintf(work, grouped(many.Scene.Cubes)), against: grouped(few.Scene.Cubes), target: 12, contenders: [2]job{many, few}}
}

// levelCases are the rows about big levels, and about what an earlier commit took.
func levelCases(s scene, commit string) []contest {
	in := func(f field, d driver) job {
		shown := s
		shown.Field = f
		return job{Scene: shown, Driver: d}
	}
	large, small := fieldsFor(s.Cubes)
	swayingLarge, swayingSmall := large, small
	swayingLarge.Swaying, swayingSmall.Swaying = true, true
	stirring := large
	stirring.Stirring = true
	parented := stirring
	parented.Parented = true
	moving, turning := s, s
	moving.Cubes, turning.Turning = 10*s.Cubes, true
	still := moving
	still.Static = true
	cubes := "A frame of " + grouped(s.Cubes) + " %s cubes"
	return []contest{
		{
			work: "The same view of a field of " + large.spheres() + " spheres", against: small.spheres(), target: 2,
			contenders: [2]job{in(large, llvmpipe), in(small, llvmpipe)}, check: checkSameView,
		},
		{
			work: "The same, with a camera that moves", against: small.spheres(), target: 2,
			contenders: [2]job{in(swayingLarge, llvmpipe), in(swayingSmall, llvmpipe)},
		},
		{
			work: "A frame of " + large.spheres() + " spheres under one parent, of which 1% move", against: "no parent", target: 1.3,
			contenders: [2]job{in(parented, noop), in(stirring, noop)},
		},
		{
			work: "A frame of " + grouped(still.Cubes) + " static cubes", against: "all moving", target: 0.1,
			contenders: [2]job{{Scene: still, Driver: noop}, {Scene: moving, Driver: noop}},
		},
		againstCommit(fmt.Sprintf(cubes, "moving"), job{Scene: s, Driver: noop}, commit, 1.1),
		againstCommit(fmt.Sprintf(cubes, "moving"), job{Scene: s, Driver: llvmpipe}, commit, 1.1),
		againstCommit(fmt.Sprintf(cubes, "moving and turning"), job{Scene: turning, Driver: noop}, commit, 1.1),
	}
}

// particleCases are the whole way of particles, with the painter's sort and upload.
func particleCases(s scene) []contest {
	s.Cubes *= 10
	row := func(kind string, additive bool) contest {
		sprayed := s
		sprayed.Spray = spray{s.Cubes, additive}
		return contest{
			work: fmt.Sprintf("A frame of %s %s particles", grouped(s.Cubes), kind), against: "as many moving cubes", target: 0.3,
			contenders: [2]job{{Scene: sprayed, Driver: noop}, {Scene: s, Driver: noop}},
		}
	}
	return []contest{row("additive", true), row("blended", false)}
}

// againstCommit has the same job done by the working tree and by a commit. All that the job
// uses must build against that commit; see older.go.
func againstCommit(work string, today job, commit string, target float64) contest {
	then := today
	then.Commit = commit
	return contest{work: work, against: commit, target: target, contenders: [2]job{today, then}}
}
