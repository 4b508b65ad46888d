package eventbus_test

import (
	"testing"

	"github.com/orrery-ecs/orrery/eventbus"
)

func BenchmarkEmit(b *testing.B) {
	bus, topic, sum := eventbus.New(), eventbus.NewTopic[int]("game.scored"), 0
	topic.On(bus, func(n int) { sum += n })
	for b.Loop() {
		topic.Emit(bus, 1)
	}
}
