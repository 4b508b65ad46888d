package game

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

// Result is how the current game stands.
type Result struct {
	Wave   int
	Score  Score
	Record Record
}

// ResultOf reads the result once. To follow it from frame to frame, track sets.
func ResultOf(w *world.World) Result {
	return Result{Wave: only[Waves](w).Number, Score: only[Score](w), Record: only[Record](w)}
}

func only[T any](w *world.World) T {
	set := w.Track(With(entity.TypeOf[T]()))
	defer set.Release()
	return Single[T](set)
}
