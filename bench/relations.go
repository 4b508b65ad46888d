package main

import (
	"github.com/mlange-42/ark/ecs"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

// Ark's relations have one target for each source, so Orrery's are exclusive too.
type (
	DockedAt struct {
		entity.Exclusive
		X, Y float64
	}
	arkDockedAt struct {
		ecs.RelationMarker
		X, Y float64
	}
)

// stations is how many targets there are. The sources take them in turn.
const stations = 1000

func relationCases() []Case {
	return []Case{
		{Name: "One target's sources, among 1,000 targets", Target: 1, Contenders: []Contender{
			{"Orrery", sourcesOrrery}, {"Ark, a registered filter for each target", sourcesArk(true)}, {"Ark, one filter", sourcesArk(false)},
		}},
		{Name: "Relating and unrelating", Target: 0.5, Contenders: []Contender{
			{"Orrery", relateOrrery}, {"Ark, one at a time", relateArk},
		}},
	}
}

// fleet is n ships and the stations that they dock at.
type fleet[E any] struct{ ships, stations []E }

func newFleet[E any](n int, spawn func() E) (f fleet[E]) {
	for range stations {
		f.stations = append(f.stations, spawn())
	}
	for range n {
		f.ships = append(f.ships, spawn())
	}
	return f
}

func fleetOrrery(n int) (*world.World, fleet[entity.Entity]) {
	w := world.New()
	return w, newFleet(n, func() entity.Entity { return w.Spawn(Position{}) })
}

func fleetArk(n int) (*ecs.World, fleet[ecs.Entity]) {
	w := ecs.NewWorld(1024, 16) // with small tables for the targets, which is faster
	positions := ecs.NewMap[Position](w)
	return w, newFleet(n, func() ecs.Entity { return positions.NewEntity(&Position{}) })
}

//go:noinline
func dockEach(f fleet[entity.Entity]) {
	for i, ship := range f.ships {
		entity.Relate(ship, f.stations[i%stations], DockedAt{X: float64(i)})
	}
}

//go:noinline
func undockEach(f fleet[entity.Entity]) {
	for i, ship := range f.ships {
		entity.Unrelate[DockedAt](ship, f.stations[i%stations])
	}
}

//go:noinline
func dockEachArk(docked *ecs.Map[arkDockedAt], f fleet[ecs.Entity]) {
	for i, ship := range f.ships {
		docked.Add(ship, &arkDockedAt{X: float64(i)}, f.stations[i%stations])
	}
}

//go:noinline
func undockEachArk(docked *ecs.Map[arkDockedAt], f fleet[ecs.Entity]) {
	for _, ship := range f.ships {
		docked.Remove(ship)
	}
}

func relateOrrery(n int) Trial {
	w, f := fleetOrrery(n)
	docked := w.Track(having(entity.Related[DockedAt]()))
	return twoSteps(func() { dockEach(f) }, func() { undockEach(f) }, docked.Len)
}

func relateArk(n int) Trial {
	w, f := fleetArk(n)
	docked, filter := ecs.NewMap[arkDockedAt](w), ecs.NewFilter1[arkDockedAt](w).Register()
	return twoSteps(func() { dockEachArk(docked, f) }, func() { undockEachArk(docked, f) }, func() int {
		q := filter.Query()
		defer q.Close()
		return q.Count()
	})
}

func sourcesOrrery(n int) Trial {
	_, f := fleetOrrery(n)
	dockEach(f)
	total := 0.0
	return Trial{Run: func() {
		for _, station := range f.stations {
			total += sumSources(station)
		}
	}, Result: func() float64 { return total }}
}

// sumSources counts the ships that are not the station itself, so that it reads each entity.
//
//go:noinline
func sumSources(station entity.Entity) float64 {
	sum, others := 0.0, 0
	for ship, docked := range entity.Sources[DockedAt](station) {
		if sum += docked.X; ship != station {
			others++
		}
	}
	return sum + float64(others)
}

// sourcesArk has a filter for each target, or else one that is given the target. That one is
// not registered, since Ark would then search all its tables.
func sourcesArk(filterEach bool) func(int) Trial {
	return func(n int) Trial {
		w, f := fleetArk(n)
		dockEachArk(ecs.NewMap[arkDockedAt](w), f)
		total := 0.0
		result := func() float64 { return total }
		if !filterEach {
			filter := ecs.NewFilter1[arkDockedAt](w)
			return Trial{Run: func() {
				for _, station := range f.stations {
					total += sumSourcesArk(filter, station, ecs.RelIdx(0, station))
				}
			}, Result: result}
		}
		var filters []*ecs.Filter1[arkDockedAt]
		for _, station := range f.stations {
			filters = append(filters, ecs.NewFilter1[arkDockedAt](w).Relations(ecs.RelIdx(0, station)).Register())
		}
		return Trial{Run: func() {
			for i, station := range f.stations {
				total += sumSourcesArk(filters[i], station)
			}
		}, Result: result}
	}
}

//go:noinline
func sumSourcesArk(filter *ecs.Filter1[arkDockedAt], station ecs.Entity, target ...ecs.Relation) float64 {
	sum, others := 0.0, 0
	q := filter.Query(target...)
	for q.NextTable() {
		docked := q.GetColumns()
		for i, ship := range q.Entities() {
			if sum += docked[i].X; ship != station {
				others++
			}
		}
	}
	return sum + float64(others)
}
