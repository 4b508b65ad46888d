package physics2d_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
)

func heap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestNothingPilesUpWhileNoStepIsTaken(t *testing.T) {
	stops := map[string]func(*lab){
		"paused":   func(l *lab) { l.Pause() },
		"frozen":   func(l *lab) { l.SetTimeScale(0) },
		"disabled": func(l *lab) { l.SetSystemEnabled(l.System(physics2d.StepSystem), false) },
	}
	query := func(l *lab) { l.AtPoint(vec{}, filter{}) }
	chores := map[string]func(l *lab, old entity.Entity){
		"spawning": func(l *lab, _ entity.Entity) {
			e := l.Spawn(box)
			query(l)
			e.Destroy()
		},
		"pushing": func(l *lab, _ entity.Entity) {
			e := l.Spawn(body{}, box)
			l.ApplyImpulse(e, vec{1, 0})
			e.Destroy()
		},
		"deactivating": func(l *lab, old entity.Entity) {
			old.SetActive(false)
			old.SetActive(true)
			query(l)
		},
		"adding parts": func(l *lab, old entity.Entity) {
			part := l.Spawn(ball, entity.ChildOf(old))
			l.ApplyForce(old, vec{})
			part.Destroy()
		},
		"editing": func(l *lab, old entity.Entity) {
			entity.Get[collider](old).Width += 1e-3
			bodyOf(old).Kind = (bodyOf(old).Kind + 1) % 3
			query(l)
		},
	}
	for how, stop := range stops {
		for what, chore := range chores {
			l := newLab(t)
			old := l.stack(2)[0]
			l.Step(5)
			stop(l)
			play := func(frames int) float64 {
				for range frames {
					chore(l, old)
					require.NoError(t, l.Update(dt))
				}
				return heap()
			}

			before := play(100)

			assert.Less(t, play(2000)-before, 100_000.0, "%s while %s", what, how)
		}
	}
}

func TestABodyOfManyPartsWeighsAsOneShapeDoes(t *testing.T) {
	l := newLab(t, weightless)
	chain := l.Spawn(body{Mass: 3})
	l.at(-50, 0, zone, entity.ChildOf(chain))
	var links []entity.Entity
	for i := range 200 {
		links = append(links, l.at(float64(i)+0.5, 0, box, entity.ChildOf(chain)))
	}
	for _, length := range []int{200, 199, 70, 3} {
		for _, e := range links[length:] {
			e.Destroy()
		}
		size := float64(length)
		bodyOf(chain).AngularVelocity = 0

		l.ApplyImpulseAt(chain, vec{0, 1}, vec{size, 0})

		assert.InEpsilon(t, size/2/(3*(size*size+1)/12), bodyOf(chain).AngularVelocity, 1e-9)
		assert.Len(t, l.InBox(vec{0, -1}, vec{300, 1}, filter{}), length)
	}
}

func TestALongRowWorksBeforeAndAfterAShareOfItGoes(t *testing.T) {
	const length = 1000
	l := newLab(t)
	var tiles, balls []entity.Entity
	for i := range length {
		tiles, balls = append(tiles, l.at(2*float64(i), -0.5, box)), append(balls, l.at(2*float64(i), 0.5, body{}, ball))
	}
	l.Step(10)
	require.Len(t, l.log, length)

	for i, e := range tiles {
		if i%20 < 9 {
			e.Destroy()
		}
	}
	l.Step(30)

	for i, e := range balls {
		assert.Equal(t, i%20 < 9, place(e).Y() < 0)
	}
	assert.Len(t, l.log, length+length*9/20)
}
