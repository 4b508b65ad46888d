// Probe is a small game that tells its page all that it hears, and does what the page asks.
//
// It shows a red cube and a green square at the top left, on blue. The global object probe has
// its events, errors, size and time, and probe.ask(verb, word) promises the error's text.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"syscall/js"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// Note is the state that is saved.
type Note struct{ Text string }

// witness tells the page of each event.
type witness struct {
	*g3n.Renderer
	page js.Value
}

func (w witness) Poll(buf []renderer.Event) []renderer.Event {
	buf = w.Renderer.Poll(buf)
	for _, e := range buf {
		w.page.Get("events").Call("push", string(must(json.Marshal(e))))
	}
	return buf
}

func (w witness) Draw() error {
	err := w.Renderer.Draw()
	if err != nil {
		w.page.Get("errors").Call("push", err.Error())
	}
	return err
}

// servant does what the page asks, within a frame.
type servant struct {
	system.Base
	witness
	asked         []func()
	frames        int
	time, longest float64
}

func (s *servant) OnUpdate(dt float64) {
	s.frames, s.time, s.longest = s.frames+1, s.time+dt, max(s.longest, dt)
	width, height := s.Size()
	s.page.Set("frames", s.frames)
	s.page.Set("time", s.time)
	s.page.Set("longest", s.longest)
	s.page.Set("size", fmt.Sprint(width, "x", height))
	for len(s.asked) > 0 {
		next := s.asked[0]
		s.asked = s.asked[1:]
		next()
	}
}

func (s *servant) ask(_ js.Value, args []js.Value) any {
	promised := js.Global().Get("Promise").Call("withResolvers")
	done := func(err error) { promised.Call("resolve", fmt.Sprint(err)) }
	s.asked = append(s.asked, func() { s.do(args[0].String(), args[1].String(), done) })
	return promised.Get("promise")
}

func (s *servant) do(verb, word string, done func(error)) {
	var err error
	switch verb {
	case "cursor":
		var mode renderer.CursorMode
		err = mode.UnmarshalText([]byte(word))
		s.SetCursor(mode)
	case "fullscreen":
		s.SetFullscreen(word == "on")
	case "typing":
		s.SetTyping(word == "on")
	case "title":
		s.SetTitle(word)
	case "copy":
		s.Copy(word)
	case "paste":
		s.Paste()
	case "resize":
		err = s.Resize(200, 100)
	case "screenshot":
		_, err = s.Screenshot()
	case "quit":
		s.World().Quit()
	default:
		if err = s.useSlot(verb, word, save.OnDone(done)); err == nil {
			return
		}
	}
	done(err)
}

func (s *servant) useSlot(verb, word string, done save.Option) error {
	slots, err := save.OpenSlots(filepath.Join(must(os.UserConfigDir()), "probe"))
	if err != nil {
		return err
	}
	if verb == "load" {
		return slots.Load(s.World(), "quick", done)
	}
	s.World().Spawn(Note{word})
	return slots.Autosave(s.World(), "quick", done)
}

// reader tells the page of each Note that comes into the world.
type reader struct {
	system.Base
	page js.Value
}

func (*reader) Query() entity.Query { return entity.Query{Required: entity.Types(Note{})} }

func (r *reader) OnEntityAdded(e entity.Entity) { r.page.Set("note", entity.Get[Note](e).Text) }

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	ownLoop := flag.Bool("loop", false, "call Update in a loop, in place of Run")
	flag.Parse()
	r := witness{must(g3n.Open()), js.ValueOf(map[string]any{"events": []any{}, "errors": []any{}})}
	r.SetClearColor(renderer.Hex(0x0000ff))
	must(r.CreateMesh(renderer.MeshSpec{Material: renderer.Material{Color: renderer.Hex(0xff0000), Unlit: true}}))
	must(r.CreateRect(renderer.RectSpec{Width: 20, Height: 20, Color: renderer.Hex(0x00ff00)}))
	must(r.CreateText(renderer.TextSpec{Text: "\n\nProbe"}))

	w, s := world.New(world.WithRenderer(r)), &servant{witness: r}
	err := errors.Join(entity.Register(w.Store(), "Note", Note{}), w.AddSystem(s), w.AddSystem(&reader{page: r.page}))
	r.page.Set("ask", js.FuncOf(s.ask))
	js.Global().Set("probe", r.page)
	for *ownLoop && err == nil && !w.Quitting() {
		err = w.Update(1.0 / 60)
	}
	if err = errors.Join(err, w.Run(context.Background()), w.Close()); err != nil {
		log.Fatal(err)
	}
}
