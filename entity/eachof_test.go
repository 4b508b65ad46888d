package entity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type moving struct {
	*Position
	Vel *Velocity
}

func TestEachOfGivesAnyNumberOfComponents(t *testing.T) {
	type eight struct {
		A *int8
		B *int16
		C *int32
		D *int64
		E *Frozen
		F *string
		G *Position
		H *[3]byte
	}
	type nine struct {
		I *Health
		A *int8
		B *int16
		C *int32
		D *int64
		E *Frozen
		F *string
		G *Position
		H *[3]byte
	}
	w := worldtest.New(t)
	parts := []any{int8(1), int16(2), int32(3), int64(4), Frozen{}, "x", Position{}, [3]byte{}, Health{}}
	set := w.Track(with(parts...))
	w.SpawnMany(150, entity.NewPrefab(parts...), nil)
	looked := func(e entity.Entity) eight {
		return eight{
			entity.Get[int8](e), entity.Get[int16](e), entity.Get[int32](e), entity.Get[int64](e),
			entity.Get[Frozen](e), entity.Get[string](e), entity.Get[Position](e), entity.Get[[3]byte](e),
		}
	}

	visits := 0
	for e, v := range entity.EachOf[eight](set) {
		visits++
		assert.True(t, looked(e) == v)
	}
	for e, v := range entity.EachOf[nine](set) {
		visits++
		assert.True(t, looked(e) == eight{v.A, v.B, v.C, v.D, v.E, v.F, v.G, v.H} && entity.Get[Health](e) == v.I)
	}
	assert.Equal(t, 300, visits)
}

func TestEachOfStillGivesAMemberThatLostAnotherComponentInTheLoop(t *testing.T) {
	w := worldtest.New(t)
	want := []entity.Entity{w.Spawn(Health{}, Position{}, Velocity{}), w.Spawn(Health{}, Position{}, Velocity{})}

	var got []entity.Entity
	for e := range entity.EachOf[moving](w.Track(with(Position{}, Velocity{}))) {
		got = append(got, e)
		entity.Remove[Health](want[1])
	}

	assert.Equal(t, want, got)
}

func TestEachOfSaysWhatIsWrongWithItsStruct(t *testing.T) {
	w := worldtest.New(t)
	set := w.Track(with(Position{}))
	for range entity.EachOf[moving](w.Track(with(Position{}, Velocity{}))) {
		t.Error("there is no member")
	}

	assert.Contains(t, misuseOf[moving](set), "EachOf of entity_test.Velocity, which the set's query does not require")
	assert.Contains(t, misuseOf[Position](set), "field X is no pointer")
	assert.Contains(t, misuseOf[*Position](set), "no struct")
	assert.Contains(t, misuseOf[struct{}](set), "no struct with fields")
}

func misuseOf[V any](set *entity.Set) string {
	return panicOf(func() {
		for range entity.EachOf[V](set) {
			break
		}
	})
}
