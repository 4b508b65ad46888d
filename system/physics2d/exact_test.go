package physics2d_test

import (
	"encoding/binary"
	"flag"
	"math"
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
)

var seeds = flag.Uint64("seeds", 2, "how many random games the tests of exactness play")

func TestWithExactRewindEverySaveGoesOnBitForBit(t *testing.T) {
	for seed := range *seeds {
		straight, hopping := newFair(t, seed, exact).fairground(), newFair(t, seed, exact).fairground()
		for frame := range 200 {
			straight.log, hopping.log = nil, nil
			straight.Step(1)
			hopping.Step(1)
			require.Equal(t, straight.log, hopping.log, "seed %d, frame %d", seed, frame)

			file := hopping.save(t)
			require.Equal(t, straight.save(t), file, "seed %d, frame %d", seed, frame)
			if frame%20 == 0 {
				hopping = newFair(t, seed, exact)
			}
			hopping.load(t, file)
		}
	}
}

func TestWithExactRewindAQueryLeavesNoTrace(t *testing.T) {
	quiet, asked := newFair(t, 1, exact).fairground(), newFair(t, 1, exact).fairground()
	for range 120 {
		quiet.Step(1)
		asked.Step(1)
		asked.look(vec{0, 3})
	}
	assert.Equal(t, quiet.state(), asked.state())
}

func TestWithExactRewindAnUnstableBodyStaysStoppedAfterALoad(t *testing.T) {
	l := newLab(t, exact)
	rocket := l.Spawn(body{Mass: 1e-6, Force: vec{1e12, 0}}, ball).ID()
	require.ErrorContains(t, l.CatchErrors(func() { l.Step(1) }), "stopped until it is edited")

	loaded := newLab(t, exact).load(t, l.save(t))
	loaded.Step(5)
	assert.Equal(t, vec{}, place(loaded.Entity(rocket)))

	bodyOf(loaded.Entity(rocket)).Mass = 1
	loaded.Step(5)
	assert.Negative(t, place(loaded.Entity(rocket)).Y())
}

// Each file has a stack of three that has rested for two seconds. The first is of the
// release before the option. Neither may ever be written anew.
func TestOldSavesOpenWithAndWithoutExactRewind(t *testing.T) {
	for _, name := range []string{"plain", "exact"} {
		file, err := os.ReadFile("testdata/" + name + ".save")
		require.NoError(t, err)
		for _, opts := range [][]physics2d.Option{nil, {exact}} {
			l := newLab(t, opts...).load(t, file)
			top := l.AtPoint(vec{0, 2.5}, filter{})
			require.Len(t, top, 1)

			l.Step(1)
			if name == "exact" && opts != nil {
				assert.Less(t, bodyOf(top[0]).Velocity.Len(), 1e-4, "the impulses hold the stack from the first step")
			}
			l.Step(120)

			near(t, vec{0, 2.5}, place(top[0]), 0.03)
			assert.Empty(t, l.log, name)
		}
	}
}

func TestASaveWithoutExactRewindKeepsItsLayout(t *testing.T) {
	l := newLab(t)
	floor, crate := l.floor(), l.at(0, 0.5, body{}, box)
	l.Step(10)
	want, err := binary.Append(nil, binary.LittleEndian, struct {
		Gravity vec
		A, B    entity.ID
		Sensors [2]bool
	}{Gravity: vec{0, -g}, A: floor.ID(), B: crate.ID()})
	require.NoError(t, err)

	file := string(l.save(t))

	assert.Contains(t, file, string(want))
	assert.NotContains(t, file, "physics2d.Exact")
}

// The figures are those of the release before the option.
func TestWithoutExactRewindAPileFallsAsItAlwaysHas(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("other processors round differently")
	}
	l := newLab(t)
	l.floor()
	l.Spawn(zone)
	var bodies []entity.Entity
	for i := range 40 {
		bodies = append(bodies, l.at(float64(i%5)*1.1+float64(i)/50, 1+float64(i/5)*1.2, body{}, allShapes[i%4]))
	}

	l.Step(180)

	var sum vec
	for _, e := range bodies {
		sum = sum.Add(place(e))
	}
	assert.Equal(t, vec{108.85662884418491, 47.29267091140881}, sum)
	assert.Len(t, l.log, 426)
}

// firmness lets a stack stand for 20 seconds. It returns how far the top has sunk and
// drifted by then, and the farthest that it swayed.
func firmness(t *testing.T, boxes int, opts ...physics2d.Option) (sag, drift, sway float64) {
	l := newLab(t, opts...)
	top := l.stack(boxes)[boxes-1]
	for range 1200 {
		l.Step(1)
		sway = max(sway, math.Abs(place(top).X()))
	}
	return float64(boxes) - 0.5 - place(top).Y(), math.Abs(place(top).X()), sway
}

// With -v this prints the figures of docs/physics.md.
func TestFirmnessOfAStack(t *testing.T) {
	for _, iterations := range []int{10, 30} {
		var tallest [2]int
		for i, name := range []string{"plain", "exact"} {
			opts := []physics2d.Option{physics2d.WithIterations(iterations), exact}[:1+i]
			sag, drift, sway := firmness(t, 10, opts...)
			assert.Less(t, sag, 0.06)
			assert.Less(t, sway, 0.2)
			if !testing.Verbose() {
				continue
			}
			for tallest[i] = 10; tallest[i] < 60; tallest[i]++ {
				if sag, _, _ := firmness(t, tallest[i]+1, opts...); sag > 0.5 {
					break
				}
			}
			t.Logf("%s, %d iterations: ten boxes sag %.1f mm, drift %.1f mm, sway %.1f mm; up to %d stand", name, iterations, 1000*sag, 1000*drift, 1000*sway, tallest[i])
		}
	}
}

// newLab adds the option for these.
func TestTheRulesHoldWithExactRewind(t *testing.T) {
	for name, test := range map[string]func(*testing.T){
		"free fall":    TestFreeFallIsHalfGTSquaredWhateverTheMass,
		"momentum":     TestACollisionKeepsMomentum,
		"friction":     TestFrictionStopsASlideAtTheKnownDistance,
		"rest":         TestEveryShapeRestsOnTheFloor,
		"bounce":       TestABounceRisesByTheSquareOfTheGreaterBounceAndDiesAway,
		"bouncy heap":  TestBouncyBodiesComeToRestUnderGravityOrAForce,
		"lift":         TestAKinematicLiftCarriesABoxAndAStaticBodyStays,
		"planes":       TestEachPlaneMovesItsOwnAxesAndTurnsAsTheTransformDoes,
		"parent":       TestABodyUnderAParentMovesInTheWorldsSpace,
		"parts":        TestCollidersOfChildrenArePartsOfTheBody,
		"many parts":   TestABodyOfManyPartsWeighsAsOneShapeDoes,
		"mirror":       TestAWalkerThatTurnsRoundStaysOnItsFeet,
		"one place":    TestBodiesSpawnedInOnePlaceComeApart,
		"bad values":   TestBadValuesAreReportedOnceByNameAndTheRestGoesOn,
		"contact":      TestAContactSaysWhereAndHowHard,
		"sensors":      TestSensorsSeeEachOtherAndKinematicBodiesFeelWalls,
		"layers":       TestLayersTouchOnlyIfEachIsInTheOthersMask,
		"events pair":  TestEveryBeginningHasOneEndWhateverListenersDo,
		"tiles":        TestABoxSlidesOverARowOfTiles,
		"seam bounces": TestABallBouncesTrueOffASeam,
	} {
		t.Run(name, test)
	}
}
