package rewind_test

import (
	"errors"
	"fmt"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	w := world.New()
	hero := w.Spawn(Health{Points: 10})
	undo, err := rewind.Take(w, nil)
	check(err)

	hero.Destroy()
	check(rewind.Restore(w, undo))
	fmt.Println(hero.Alive(), entity.Get[Health](hero).Points)
	// Output: true 10
}

func ExampleDiff() {
	w := world.New()
	check(entity.Register(w.Store(), "Health", Health{}))
	hero := w.Spawn(Health{Points: 10})
	before, err := rewind.Take(w, nil)
	check(err)
	entity.Get[Health](hero).Points -= 3
	after, err := rewind.Take(w, nil)
	check(err)

	for _, d := range rewind.Diff(before, after) {
		fmt.Println(d)
	}
	// Output: entity 0v1, Health.Points: 10 != 7
}

func ExampleHistory_Back() {
	keyboard := mock.New()
	w := world.New(world.WithRenderer(keyboard))
	check(w.AddSystem(system.Func("rewind", func(s *system.Setup) error {
		history, err := rewind.NewHistory(s.World(), 64<<20)
		s.On(world.Update, func(float64) {
			if s.Input().Held(renderer.KeyR) {
				check(history.Back(2))
			}
		})
		return err
	}, world.Unpausable())))

	for i := range 8 {
		if i == 5 {
			keyboard.Press(renderer.KeyR)
		}
		check(w.Update(dt))
		fmt.Print(w.Frame())
	}
	// Output: 12345420
}

func ExampleHistory_Pause() {
	w := world.New()
	history, err := rewind.NewHistory(w, 64<<20)
	check(err)
	check(w.AddSystem(system.Func("kill-cam", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			heroDied := w.Frame() == 5
			switch _, newest := history.Frames(); {
			case heroDied && !history.Paused():
				history.Pause()
				check(history.Back(3))
			case w.Frame() < newest:
				check(history.Seek(w.Frame() + 1))
			default:
				history.Resume()
			}
		})
		return nil
	}, world.Unpausable())))

	for range 11 {
		check(w.Update(dt))
		fmt.Print(w.Frame())
	}
	// Output: 12342345567
}

func ExampleHistory_Rollback() {
	w, g := world.New(), &game{}
	check(w.AddSystem(g))
	history, err := rewind.NewHistory(w, 64<<20)
	check(err)
	history.KeepChecksums(rewind.Without[Camera](), rewind.WithoutInput())

	for range 10 {
		check(w.Simulate(dt))
	}

	// A packet says that the other player pressed D in frame 7.
	check(history.Rollback(7, func(frame uint64, input []renderer.Event) []renderer.Event {
		if frame == 7 {
			return append(input, renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyD})
		}
		return input
	}))
	sum, err := history.Checksum(7) // to send back
	check(err)

	fmt.Println(w.Frame(), g.place().X, sum != 0)
	// Output: 10 4 true
}

func ExampleAhead() {
	w, g := world.New(), &game{}
	check(w.AddSystem(g))
	hero := w.Entity(g.hero)

	var reach float64
	check(rewind.Ahead(w, func() error {
		err := w.Simulate(dt, renderer.Event{Kind: renderer.KeyDown, Key: renderer.KeyD})
		for range 29 {
			err = errors.Join(err, w.Simulate(dt))
		}
		reach = entity.Get[Position](hero).X
		return err
	}))
	fmt.Println(reach, entity.Get[Position](hero).X)
	// Output: 30 0
}
