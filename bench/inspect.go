package main

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/world"
)

const (
	pageFolder  = "../system/inspect/internal/page/files"
	treeRoute   = "/api/tree?offset=0&limit=79" // the rows of a window of 1440 by 900
	frameRoute  = "/api/systems?samples=120"
	inspectSize = 100_000
)

// firstScreen is what the page asks for on opening, beside its files. A headless game has no picture.
var firstScreen = []string{"/api/time", "/api/undo", treeRoute, "/api/picture/info", frameRoute}

// pagePolls has what the open page asks for again and again, with an entity selected and the picture
// off, and how many frames pass between two such requests.
func pagePolls(selected string) map[string]int {
	return map[string]int{"/api/time": 15, treeRoute: 30, "/api/entities/" + selected: 12, frameRoute: 30}
}

func printInspector(out io.Writer) {
	_, _ = fmt.Fprint(out, "\n| Work | Against | Figures | Ratio | Target |\n|---|---|---|--:|---|\n")
	row := func(work, against, figures string, target float64, pair ...float64) {
		_, _ = fmt.Fprintf(out, "| Inspector: %s | %s | %s | %.3f | %s |\n", work, against, figures, pair[0]/pair[1], judge(pair, target))
	}
	row("a frame of the arena, with nobody connected", "no plugin", "", 1.02, arenaRatio(), 1)
	for _, c := range []struct {
		name   string
		game   func(n int) *world.World
		target float64
	}{{"a game frame", busyGame, 1.1}, {"a frame of one bare loop", bareGame, 0}} {
		open, without := pageCost(c.game, inspectSize, 15)
		figures := fmt.Sprintf("%.0f and %.0f µs; in `Update`, %.0f and %.0f", open.cpu, without.cpu, open.update, without.update)
		row("CPU of "+c.name+", with the page open, the picture and history off, at 100,000 entities", "no plugin", figures, c.target, open.cpu, without.cpu)
	}
	manyFiles, many := firstScreenBytes(inspectSize)
	fewFiles, few := firstScreenBytes(1000)
	row("the bytes of the first screen, with no picture, at 100,000 entities", "1,000", fmt.Sprintf("%.0f and %.0f", manyFiles+many, fewFiles+few), 2, manyFiles+many, fewFiles+few)
	row("the same, without the page's own files", "1,000", fmt.Sprintf("%.0f and %.0f", many, few), 2, many, few)
}

// arenaRatio runs a benchmark in the arena's folder, the only place that can import the game.
func arenaRatio() float64 {
	test := exec.Command("go", "test", "-C", "../examples/arena", "-run", "^$", "-bench", "Inspector", "-benchtime", "5x")
	test.Env = append(os.Environ(), "CGO_ENABLED=0")
	out, err := test.CombinedOutput()
	found := regexp.MustCompile(`([\d.]+) ratio`).FindSubmatch(out)
	if err != nil || found == nil {
		panic(fmt.Sprintf("the arena's benchmark failed: %v\n%s", err, out))
	}
	ratio, err := strconv.ParseFloat(string(found[1]), 64)
	must(err)
	return ratio
}

func busyGame(n int) *world.World { return newGame(n, false).World }

// bareGame has about the shortest frame that moves n entities.
func bareGame(n int) *world.World {
	h := newHerd(n)
	must(h.AddSystem(system.Func("move", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { moveEach2(h.set) })
		return nil
	})))
	return h.World
}

// visitor stands in for the page.
type visitor struct {
	w            *world.World
	base, secret string
	client       http.Client
	asking       sync.WaitGroup
	unanswered   atomic.Int32
	received     atomic.Int64
}

func visit(w *world.World) *visitor {
	must(w.Use(inspect.Plugin(inspect.WithAddress(":0"), inspect.WithOutput(nil))))
	v := &visitor{w: w, client: http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 6}}}
	v.base, v.secret, _ = strings.Cut(inspect.URL(w), "/#")
	return v
}

// ask starts a request, which must succeed.
func (v *visitor) ask(method, path, body string) {
	v.unanswered.Add(1)
	v.asking.Go(func() {
		defer v.unanswered.Add(-1)
		request, err := http.NewRequest(method, v.base+path, strings.NewReader(body))
		must(err)
		request.Header.Set("Authorization", "Bearer "+v.secret)
		response, err := v.client.Do(request)
		must(err)
		n, err := io.Copy(io.Discard, response.Body)
		must(err)
		must(response.Body.Close())
		if v.received.Add(n); response.StatusCode != http.StatusOK {
			panic(fmt.Sprintf("%s %s: %s", method, path, response.Status))
		}
	})
}

// settle plays frames until every request is answered, and returns the bytes received since it last did.
func (v *visitor) settle() float64 {
	for v.unanswered.Load() > 0 {
		time.Sleep(time.Second / 60)
		must(v.w.Update(frameTime))
	}
	return float64(v.received.Swap(0))
}

func (v *visitor) close() {
	v.asking.Wait()
	must(v.w.Close())
}

// firstScreenBytes returns the size of the page's files, and of the answers that fill its first screen.
func firstScreenBytes(n int) (files, answers float64) {
	v := visit(busyGame(n))
	defer v.close()
	names, err := fs.Glob(os.DirFS(pageFolder), "*")
	must(err)
	for _, name := range names {
		v.ask(http.MethodGet, "/"+name, "")
		v.asking.Wait()
	}
	files = v.settle()
	for _, path := range firstScreen {
		v.ask(http.MethodGet, path, "")
	}
	return files, v.settle()
}

// frameCost is the mean microseconds of a frame: the CPU time of the whole process, and the time in Update.
type frameCost struct{ cpu, update float64 }

// pageCost plays a game with the page open and one with no plugin, by turns of a second, at 60 frames
// a second. The process's CPU time holds the server's goroutines, the collector, and the client too.
func pageCost(game func(n int) *world.World, n, seconds int) (open, without frameCost) {
	v, plain := visit(game(n)), game(n)
	defer v.close()
	selected := v.w.Spawn(Position{}, Velocity{}, Extra[k7]{}, Extra[k8]{}).ID().String()
	plain.Spawn(Position{}, Velocity{}, Extra[k7]{}, Extra[k8]{})
	v.ask(http.MethodPost, "/api/time", `{"history":false}`)
	v.settle()
	polls := pagePolls(selected)
	poll := func(frame int) {
		for path, every := range polls {
			if frame%every == 0 {
				v.ask(http.MethodGet, path, "")
			}
		}
	}
	runtime.GC()
	for turn := range seconds + 1 {
		if turn == 1 { // the first warms up
			open, without = frameCost{}, frameCost{}
		}
		open.addSecond(v.w, poll, seconds)
		v.settle()
		without.addSecond(plain, func(int) {}, seconds)
	}
	return open, without
}

// addSecond plays one of so many seconds, and calls before ahead of each frame.
func (c *frameCost) addSecond(w *world.World, before func(frame int), of int) {
	const frames = 60
	pace := time.NewTicker(time.Second / frames)
	defer pace.Stop()
	share := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) / float64(frames*of) }
	cpu := processCPU()
	for frame := range frames {
		before(frame)
		<-pace.C
		start := time.Now()
		must(w.Update(frameTime))
		c.update += share(time.Since(start))
	}
	c.cpu += share(processCPU() - cpu)
}
