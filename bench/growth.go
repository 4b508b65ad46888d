package main

import (
	"fmt"
	"strconv"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// growthCases time work at ten times the size against ten rounds of it at a tenth. Work
// that grows with its square gives a ratio near 10.
func growthCases() []Case {
	var list []Case
	for _, c := range []struct {
		name string
		size int
		work func(w *world.World, n int) (done int)
	}{
		{"systems, each `After` the last, added and closed", 1000, chainSystems},
		{"calls of `Reconfigure`", 10_000, reconfigure},
		{"tags on one entity", 3000, pileTags},
		{"sets of one tag each, and an entity for each", 3000, trackTags},
		{"`OnMatch` listeners", 3000, matchPatterns},
		{"scenes and plugins", 3000, addScenesAndPlugins},
	} {
		list = append(list, Case{Name: fmt.Sprintf("Growth: %d %s", c.size, c.name), Target: 2, Size: c.size, Contenders: []Contender{
			{"Orrery", inRounds(1, c.work)}, {"ten times a tenth", inRounds(10, c.work)},
		}})
	}
	return list
}

func inRounds(rounds int, work func(*world.World, int) int) func(int) Trial {
	return func(n int) Trial {
		done := 0
		return Trial{Run: func() {
			for range rounds {
				w := world.New()
				done += work(w, n/rounds)
				must(w.Close())
			}
		}, Result: func() float64 { return float64(done) }}

	}
}

type link struct{ system.Base }

func (*link) Query() entity.Query { return entity.Query{Required: entity.Types(Position{})} }

func chainSystems(w *world.World, n int) int {
	w.Spawn(Position{})
	for i := range n {
		must(w.AddSystem(&link{}, world.Named(strconv.Itoa(i)), world.After(strconv.Itoa(i-1))))
	}
	must(w.Update(0))
	return w.SystemCount()
}

func reconfigure(w *world.World, n int) int {
	sys := &link{}
	must(w.AddSystem(sys))
	for i := range n {
		must(w.Reconfigure(sys, world.Priority(i), world.After("physics")))
	}
	return n * w.SystemCount()
}

func pileTags(w *world.World, n int) int {
	e := w.Spawn()
	for i := range n {
		e.AddTag(strconv.Itoa(i))
	}
	return len(e.Tags())
}

func trackTags(w *world.World, n int) (members int) {
	for i := range n {
		tag := strconv.Itoa(i)
		w.Spawn(entity.Tag(tag))
		members += w.Track(entity.Query{Tags: []string{tag}}).Len()
	}
	return members
}

func matchPatterns(w *world.World, n int) int {
	for i := range n {
		w.Events().OnMatch(strconv.Itoa(i)+".*", func(string, any) {})
	}
	return w.Stats().Listeners
}

func addScenesAndPlugins(w *world.World, n int) (mounted int) {
	for i := range n {
		name := strconv.Itoa(i)
		must(w.Use(world.Plugin{Name: name, Mount: func(w *world.World) error {
			mounted++
			return w.AddScene(world.Scene{Name: name})
		}}))
	}
	return mounted
}
