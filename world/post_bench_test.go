package world_test

import (
	"testing"

	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func BenchmarkPostFromASystem(b *testing.B) {
	topic := eventbus.NewTopic[int]("hit")
	w := worldtest.New(b, system.Func("poster", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			for i := range 1000 {
				topic.Post(s.Events(), i)
			}
		})
		return nil
	}))
	for b.Loop() {
		w.Step(1)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(1000*b.N), "ns/post")
}
