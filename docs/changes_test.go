package docs_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type Mood uint8

// Census counts who is in which mood.
type Census struct {
	system.Base
	Count [3]int
	moods *entity.Changes[Mood]
}

func (*Census) Query() entity.Query { return entity.Query{Required: entity.Types(Mood(0))} }

func (s *Census) OnInitialize() error {
	s.moods = entity.TrackChanges[Mood](s.Entities()).Transient()
	return nil
}

func (s *Census) OnAfterUpdate(float64) {
	for _, last := range s.moods.Left() {
		s.Count[last]--
	}
	for e, mood := range s.moods.All() {
		if former, ok := s.moods.Former(e); ok {
			s.Count[former]--
		}
		s.Count[*mood]++
	}
}

// OnUpdate has one born in each frame, and the others change their mood or die.
func (s *Census) OnUpdate(float64) {
	for e, mood := range entity.Each[Mood](s.Entities()) {
		if *mood = Mood(s.World().Rand().IntN(3)); s.World().Rand().IntN(10) == 0 {
			e.Destroy()
		}
	}
	s.World().Spawn(Mood(0))
}

func (s *Census) recount() (count [3]int) {
	for _, mood := range entity.Each[Mood](s.Entities()) {
		count[*mood]++
	}
	return count
}

func colony(t *testing.T) (*worldtest.World, *Census) {
	census := &Census{}
	w := worldtest.New(t, census)
	require.NoError(t, entity.Register(w.Store(), "Mood", Mood(0)))
	return w, census
}

func TestACountFromATransientTrackerOutlastsLoadsAndRestores(t *testing.T) {
	w, census := colony(t)
	worldtest.CheckRewind(t, w.World)
	w.Step(20)
	var file bytes.Buffer
	require.NoError(t, save.Write(w.World, &file))
	before, err := rewind.Take(w.World, nil)
	require.NoError(t, err)

	w.Step(20)
	require.NoError(t, rewind.Restore(w.World, before))
	w.Step(1)
	assert.Equal(t, census.recount(), census.Count)

	w.Step(20)
	require.NoError(t, save.Read(w.World, &file))
	w.Step(1)
	assert.Equal(t, census.recount(), census.Count)
	assert.NotZero(t, census.Count)
}

func TestAGameGoesOnTheSameFromASave(t *testing.T) {
	first, _ := colony(t)
	second, _ := colony(t)
	first.Step(100)

	var file bytes.Buffer
	require.NoError(t, save.Write(first.World, &file))
	require.NoError(t, save.Read(second.World, &file))
	first.Step(300)
	second.Step(300)

	a, errA := rewind.Take(first.World, nil)
	b, errB := rewind.Take(second.World, nil)
	require.NoError(t, errors.Join(errA, errB))
	assert.Empty(t, rewind.Diff(a, b))
}
