package main

import "github.com/orrery-ecs/orrery/entity"

func trackingCases() []Case {
	finding := func(name string, target float64, l layout) Case {
		return Case{Name: name, Target: target, Contenders: []Contender{
			{"Orrery", func(n int) Trial { return findChanged(l.orrery(n)) }},
			{"a plain `Each`", func(n int) Trial { return readAll(l.orrery(n)) }},
		}}
	}
	return []Case{
		finding("Finding 1% changed", 2, together(1)),
		finding("Finding 1% changed, in a random half of the entities", 0, scattered(2)),
	}
}

// editor returns a function that moves a random hundredth of the set, another at each
// call, so that the processor cannot learn where the changes are.
func editor(set *entity.Set) func() {
	var all []*Position
	for _, p := range entity.Each[Position](set) {
		all = append(all, p)
	}
	newRand().Shuffle(len(all), func(i, k int) { all[i], all[k] = all[k], all[i] })
	share, turn := len(all)/100, 0
	return func() {
		for _, p := range all[turn*share:][:share] {
			p.X++
		}
		turn = (turn + 1) % 100
	}
}

// Both contenders make the edits, and end each run knowing the sum of all X.

func findChanged(set *entity.Set) Trial {
	edit, changes, sum := editor(set), entity.TrackChanges[Position](set), 0.0
	return summing(func() float64 {
		edit()
		for e, p := range changes.All() {
			former, _ := changes.Former(e)
			sum += p.X - former.X
		}
		return sum
	})
}

func readAll(set *entity.Set) Trial {
	edit := editor(set)
	return summing(func() float64 {
		edit()
		return sumX(set)
	})
}

func sumX(set *entity.Set) (sum float64) {
	for _, p := range entity.Each[Position](set) {
		sum += p.X
	}
	return sum
}
