package worldtest_test

import (
	"fmt"
	"testing"

	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var Fired = eventbus.NewTopic[uint64]("gun.fired")

type Gun struct{ system.Base }

func (s *Gun) OnUpdate(float64) {
	if s.Input().JustPressed(renderer.KeySpace) {
		Fired.Emit(s.Events(), s.World().Frame())
	}
}

func Example() {
	run(func(t testing.TB) { // the body of a test
		w := worldtest.New(t, &Gun{})
		shots := worldtest.Collect(w, Fired)

		w.Step(9)
		w.Tap(renderer.KeySpace)

		fmt.Println(*shots)
	})
	// Output: [10]
}
