package main

import "fmt"

// The suite has the workloads of go-ecs-benchmarks, and fills in their combinations. As there,
// a world has no hook or observer, each step is timed apart from the one that undoes it, and
// components start as zero values, which Ark need not write. The rows with values are added.
func suiteCases() []Case {
	var cases []Case
	add := func(name string, orrery, ark func(int) Trial) {
		cases = append(cases, Case{Name: name, Suite: true, Target: 1, Contenders: []Contender{{"Orrery", orrery}, {"Ark", ark}}})
	}
	for _, loop := range []struct {
		name string
		layout
	}{
		{"Loop, among ten times as many others", together(1)},
		{"Loop, members of 32 kinds", together(32)},
		{"Loop, among others of 256 kinds", amongKinds},
	} {
		add(loop.name, orreryLoop(loop.layout, moveEach2).Prepare, arkLoop("Ark", loop.layout, moveArk).Prepare)
	}
	add("Reach at random", accessOrrery, accessArk)

	for _, st := range []step{spawning, spawningValues, destroying, adding, removing} {
		for _, v := range variants() {
			if st != spawningValues || v.warm {
				add(fmt.Sprintf("%s %v", st, v), v.trial(st, orreryCrowd), v.trial(st, arkCrowd))
			}
		}
	}
	return cases
}

// amongKinds has the members first, and then four times as many others, of 256 kinds.
func amongKinds(n int) []plan {
	plans := make([]plan, 5*n)
	for i := range plans {
		if plans[i].member = i < n; !plans[i].member {
			plans[i].extras = i % 256
		}
	}
	return plans
}

// step is one thing that is done to each entity of a crowd.
type step string

const (
	spawning       step = "Spawn"
	spawningValues step = "Spawn with values"
	destroying     step = "Destroy"
	adding         step = "Add one"
	removing       step = "Remove one"
)

var opposites = map[step]step{spawning: destroying, spawningValues: destroying, destroying: spawning, adding: removing, removing: adding}

// leadUps has the steps that bring a new world to where a step can be taken.
var leadUps = map[step][]step{destroying: {spawning}, adding: {spawning}, removing: {spawning, adding}}

// crowd is an empty world, and the steps for n entities in it.
type crowd struct {
	steps map[step]func()
	count func() (entities, withStatus int)
	sum   func() float64 // of the positions, which shows that the values were written
}

type variant struct {
	large, bulk, warm bool
}

func variants() (all []variant) {
	for i := range 8 {
		all = append(all, variant{warm: i&4 == 0, bulk: i&2 != 0, large: i&1 != 0})
	}
	return all
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func (v variant) String() string {
	return fmt.Sprintf("%s, %d components, %s world", either(v.bulk, "in bulk", "singly"), either(v.large, 10, 2), either(v.warm, "warm", "new"))
}

// trial times one step. A warm world has taken it before; a new one takes it for the first time.
func (v variant) trial(st step, newCrowd func(variant, int) crowd) func(int) Trial {
	return func(n int) Trial {
		var c crowd
		var run func()
		before := func() {
			if run != nil && v.warm {
				c.steps[opposites[st]]()
				return
			}
			c = newCrowd(v, n)
			for _, earlier := range leadUps[st] {
				c.steps[earlier]()
			}
			run = c.steps[st]
		}
		return Trial{Before: before, Run: func() { run() }, Result: func() float64 {
			entities, withStatus := c.count()
			return float64(1+entities+3*withStatus) + c.sum()
		}}
	}
}
