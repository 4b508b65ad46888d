package edit_test

import (
	"fmt"
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
)

type (
	Town struct{ Tolls map[Road]int }
	Road struct{ From, To *Town }
)

func TestAKeyThatLeadsBackToItsMapShowsAndIsItsOwn(t *testing.T) {
	g := start(t)
	home, east, west := &Town{}, &Town{}, &Town{}
	home.Tolls = map[Road]int{{home, east}: 1, {home, west}: 2}
	town := entity.Get[Town](g.named("Home", *home))

	for _, toll := range g.fieldsOf("Home")["Tolls"].Fields {
		g.set("Home", toll.Path, fmt.Sprint(toll.Value, "0"))
	}
	assert.Equal(t, []int{10, 20}, []int{town.Tolls[Road{home, east}], town.Tolls[Road{home, west}]})
}

type (
	Facing int8
	Score  int
	Coins  int8
	Stance uint8
	Dial   struct {
		Facing Facing
		Score  Score
		Coins  Coins
		Stance Stance
	}
)

func (f Facing) String() string { return [...]string{"left", "ahead", "right"}[f+1] }
func (s Score) String() string  { return strconv.Itoa(int(s)) }
func (c Coins) String() string  { return fmt.Sprintf("%d coins", int(c)) }

func (s Stance) String() string {
	if s > 1 {
		return "unknown stance"
	}
	return [...]string{"up", "down"}[s]
}

func TestAnEnumIsToldFromANumber(t *testing.T) {
	g := start(t)
	dial := entity.Get[Dial](g.named("Hero", Dial{}))

	nodes := g.fieldsOf("Hero")
	assert.ElementsMatch(t, []string{"left", "ahead", "right"}, nodes["Facing"].Options)
	assert.Equal(t, []string{"up", "down"}, nodes["Stance"].Options)
	assert.Equal(t, []field.Kind{field.Int, field.Int}, []field.Kind{nodes["Score"].Kind, nodes["Coins"].Kind})
	g.set("Hero", "Dial.Facing", `"left"`)
	g.set("Hero", "Dial.Score", "42")
	assert.Equal(t, Dial{Facing: -1, Score: 42}, *dial)
}

func TestAnInsertGivesTheGameNoNil(t *testing.T) {
	type Plan struct {
		Stops []*Stop
		Then  []func()
		Says  []fmt.Stringer
	}
	g := start(t)
	plan := entity.Get[Plan](g.named("Hero", Plan{}))

	g.post("entities/Hero/field", `{"op": "insert", "path": "Plan.Stops"}`)
	for _, path := range []string{"Plan.Then", "Plan.Says"} {
		assert.Contains(t, g.Do("POST", "/api/entities/Hero/field", `{"op": "insert", "path": "`+path+`"}`).Error, "only code can make")
	}
	assert.Equal(t, Plan{Stops: []*Stop{{}}}, *plan)
}

// Fuse has methods that panic, one after it has written.
type Fuse struct{ marks []byte }

func (Fuse) MarshalText() ([]byte, error) { panic("blown") }

func (f *Fuse) UnmarshalText([]byte) error {
	f.marks[0]++
	panic("blown")
}

func TestMethodsThatPanicChangeNothing(t *testing.T) {
	type Box struct{ Fuse Fuse }
	g := start(t)
	box := entity.Get[Box](g.named("Hero", Box{Fuse{[]byte{1}}}))

	assert.Equal(t, field.Parsed, g.fieldsOf("Hero")["Fuse"].Kind)
	reply := g.Do("POST", "/api/entities/Hero/field", setting("Box.Fuse", `"x"`))
	require.Equal(t, http.StatusBadRequest, reply.Status)
	assert.Contains(t, reply.Error, "panicked: blown")
	assert.Equal(t, []byte{1}, box.Fuse.marks)
}
