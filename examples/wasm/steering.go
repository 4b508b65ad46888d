package main

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// Swimmer is the component that the guest steers.
type Swimmer struct{ Position, Velocity mgl64.Vec3 }

// Kind is the component that says which shoal a fish keeps to.
type Kind struct{ Shoal int32 }

// Sea is a variable of the guest, which the game reads and writes in place.
type Sea struct {
	Shark Swimmer
	// Alarm is the seconds for which the fish will go on fleeing.
	Time, Alarm float64
}

// Caught is what the guest emits, with the shoal's number.
var Caught = eventbus.NewTopic[float64]("sea.caught")

// Steering hands the fish to the guest, and puts them where it says.
type Steering struct {
	system.Base
	guest  *wasm.Module
	steer  func(*entity.Set, float64) error
	crash  func()
	sea    *Sea
	caught int
}

func (*Steering) Query() entity.Query {
	return entity.Query{Required: entity.Types(Swimmer{}, Kind{}, transform.Transform{})}
}

func (s *Steering) OnInitialize() error {
	modules, err := world.Service[*wasm.Modules](s.World())
	if err != nil {
		return err
	}
	if s.guest, err = modules.Get("sea"); err != nil {
		return err
	}
	var steerErr, crashErr, seaErr error
	var seaAddress func() uint32
	s.steer, steerErr = wasm.Batch(s.guest, "steer", wasm.InOut[Swimmer](), wasm.In[Kind]())
	s.crash, crashErr = wasm.Func[func()](s.guest, "crash")
	seaAddress, seaErr = wasm.Func[func() uint32](s.guest, "sea")
	if err := errors.Join(steerErr, crashErr, seaErr); err != nil {
		return err
	}
	seas, err := wasm.Slice[Sea](s.guest, seaAddress(), 1)
	if err != nil {
		return err
	}
	s.sea = &seas[0]
	Caught.On(s.Events(), func(float64) { s.caught++ })
	return save.Keep(s.World(), "caught", &s.caught)
}

func (s *Steering) OnUpdate(dt float64) {
	switch in := s.Input(); {
	case in.JustPressed(renderer.KeySpace):
		s.sea.Alarm = 0.6
	case in.JustPressed(renderer.KeyX):
		s.crash()
	case in.JustPressed(renderer.KeyR):
		s.restart()
	}
	if s.steer(s.Entities(), dt) != nil {
		return // it has been reported, once
	}
	for fish, t := range entity.Each2[Swimmer, transform.Transform](s.Entities()) {
		fish.place(t)
	}
	s.sea.Shark.place(entity.Get[transform.Transform](s.World().Find("shark")))
}

// restart carries the guest's state over, so that the shark swims on from where it was.
func (s *Steering) restart() {
	before := *s.sea
	if err := s.guest.Restart(); err != nil {
		s.Report(world.LevelError, "sea.restart", "%w", err)
	}
	*s.sea = before
}

func (f *Swimmer) place(t *transform.Transform) {
	t.Position = f.Position
	t.Face(f.Velocity)
}

// Status writes on the screen how the guest is.
type Status struct {
	system.Base
	steering *Steering
	line     *render.Text
}

func (s *Status) OnInitialize() (err error) {
	s.line = entity.Add(s.World().Spawn(), render.Text{Size: 17, Shadow: true, Anchor: renderer.AtScreen(renderer.BottomLeft, 20, -42)})
	s.steering, err = world.SystemOf[*Steering](s.World())
	return err
}

func (s *Status) OnAfterUpdate(float64) {
	if err := s.steering.guest.Err(); err != nil {
		s.line.Text, s.line.Color = err.Error(), renderer.Hex(0xff8a7a)
		return
	}
	s.line.Text = fmt.Sprintf("WebAssembly steers %d fish. The shark has caught %d.", s.steering.Entities().Len(), s.steering.caught)
	s.line.Color = renderer.Hex(0xd8f6ff)
}
