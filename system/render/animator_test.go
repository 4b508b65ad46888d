package render_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// newClipWorld's slider has "slide" and "twin" of one second, "long" of ten, and "pose" of none.
func newClipWorld(t *testing.T) *worldtest.World {
	w, files := newModelWorld(t)
	m := modelmaker.Slider()
	for name, length := range map[string]float32{"twin": 1, "long": 10, "pose": 0} {
		m.Animate(name, 0, gltf.TRSTranslation, []float32{length}, [][3]float32{{1}})
	}
	files.MapFS["slider.glb"].Data = m.GLB()
	return w
}

func TestEveryClipThatDoesNotLoopEndsExactlyOnce(t *testing.T) {
	type model = render.Model
	type act struct {
		edit    func(*model)
		seconds float64
		ends    int
	}
	wait := func(*model) {}
	play := func(name string) func(*model) { return func(m *model) { m.Play(name) } }
	seek := func(time float64) func(*model) { return func(m *model) { m.Time = time } }
	speed := func(speed float64) func(*model) { return func(m *model) { m.Speed = speed } }
	loop := func(loop bool) func(*model) { return func(m *model) { m.Loop = loop } }
	pause := func(paused bool) func(*model) { return func(m *model) { m.Paused = paused } }
	switchTo := func(name string) func(*model) { return func(m *model) { m.Animation, m.Loop = name, false } }
	ended := act{play("slide"), 2, 1}

	for name, acts := range map[string][]act{
		"from a long loop to a shorter clip": {{play("long"), 0, 0}, {loop(true), 2, 0}, {switchTo("slide"), 1, 1}},
		"from an end to a clip as long":      {ended, {switchTo("twin"), 1, 1}},
		"from an end to a longer clip":       {ended, {switchTo("long"), 1, 0}, {wait, 20, 1}},
		"played again":                       {ended, ended, {(*model).Stop, 1, 0}, ended},
		"looped after its end":               {ended, {loop(true), 2.5, 0}, {loop(false), 0.25, 0}, {wait, 1, 1}},
		"sought to its end":                  {{play("slide"), 0.5, 0}, {seek(1), 1, 1}, {seek(1), 1, 0}, {seek(7), 1, 0}},
		"sought past its end":                {{play("slide"), 0, 0}, {seek(7), 0, 0}, {wait, 1, 1}},
		"sought back":                        {ended, {seek(0.75), 1, 1}},
		"turned round":                       {ended, {speed(-1), 0.5, 0}, {wait, 1, 1}, {seek(-3), 1, 0}, {speed(1), 2, 1}},
		"backward from its start":            {{speed(-1), 0, 0}, {switchTo("slide"), 1, 1}, {play("slide"), 2, 1}},
		"of no length":                       {{play("pose"), 0, 0}, {wait, 1, 1}, {speed(-1), 1, 0}, {play("pose"), 1, 1}},
		"of no length, again":                {{play("pose"), 1, 1}, {wait, 0, 0}, {wait, 1, 0}, {play("pose"), 1, 1}},
		"of no length, looped":               {{loop(true), 0, 0}, {play("pose"), 1, 0}, {loop(false), 1, 1}},
		"in a step too long for a number":    {{speed(1e300), 0, 0}, {play("slide"), 1e300, 1}},
		"paused at its end":                  {{play("slide"), 0.5, 0}, {pause(true), 1, 0}, {seek(1), 1, 0}, {pause(false), 1, 1}},
		"paused after its end":               {ended, {pause(true), 1, 0}, {pause(false), 1, 0}},
	} {
		for how, interrupt := range map[string]func(*testing.T, *worldtest.World){
			"unbroken": func(*testing.T, *worldtest.World) {},
			"loaded":   reload,
			"loaded while inactive": func(t *testing.T, w *worldtest.World) {
				w.Find("actor").SetActive(false)
				reload(t, w)
				w.Find("actor").SetActive(true)
			},
		} {
			t.Run(name+"/"+how, func(t *testing.T) {
				w := newClipWorld(t)
				heard := worldtest.Collect(w, render.AnimationEnded)
				require.NoError(t, w.Spawn(model{Path: "slider.glb"}).SetName("actor"))
				for i, act := range append(acts, act{wait, 30, 0}) {
					*heard = nil
					act.edit(entity.Get[model](w.Find("actor")))
					for range 4 {
						interrupt(t, w)
						require.NoError(t, w.Update(act.seconds/4))
					}
					require.Len(t, *heard, act.ends, "act %d", i)
				}
			})
		}
	}
}

func reload(t *testing.T, w *worldtest.World) {
	require.NoError(t, save.Read(w.World, bytes.NewReader(saved(t, w))))
}

func TestASaveOfClipsThatJustPlayHasNoStateForThem(t *testing.T) {
	w := newClipWorld(t)
	for _, name := range []string{"slide", "long", "pose", ""} {
		w.Spawn(render.Model{Path: "slider.glb", Animation: name})
	}
	for range 3 {
		assert.Equal(t, 1, bytes.Count(saved(t, w), []byte(render.AnimationSystem)), "in the list of systems")
		w.Step(45)
	}
}

func TestAnInfiniteSpeedIsReportedAndEndsNothing(t *testing.T) {
	w := newClipWorld(t)
	heard := worldtest.Collect(w, render.AnimationEnded)
	w.Spawn(render.Model{Path: "slider.glb", Animation: "slide", Speed: math.Inf(1)})

	require.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "Speed")
	assert.Empty(t, *heard)
}
