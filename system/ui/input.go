package ui

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
)

// input is the system that works the widgets. As a frame begins it is offered each event, and edits
// the components. In its turn it then does what may run a game's code: it moves [Focused], and emits.
type input struct {
	system.Base
	tree  *tree
	sizes *sizes
	state state

	// The rest lasts for one frame.
	begun   bool
	dt      float64 // of the wall clock, since a menu also works at a time scale of 0
	focused *node
	news    []news
	marks   []entity.Entity
	telling shownAs
}

// state is what lasts from frame to frame, beside the components.
type state struct {
	// Order has the outermost widgets that show, as they appeared.
	Order []entity.ID
	// Focus is the control that had the focus at the end of the last turn, and Shift how far its text is moved left.
	Focus   entity.ID
	Shift   float64
	Keys    keyState
	Pointer pointerState
}

type news struct {
	topic  *eventbus.Topic[entity.ID]
	entity entity.Entity
}

// shownAs is the widget that listeners are being told of, with its label from before they ran.
type shownAs struct {
	entity entity.Entity
	label  string
}

func (*input) Query() entity.Query { return entity.Query{AnyOf: widgetTypes} }

func (s *input) OnInitialize() error {
	s.World().InterceptInput(s.take)
	s.World().WatchFrames(func(dt float64, _ []renderer.Event) { s.dt = dt })
	return nil
}

// OnEntityAdded knows the order of spawning, which a loop does not.
func (s *input) OnEntityAdded(e entity.Entity) {
	if isRoot(e) && !s.World().Loading() {
		s.state.Order = append(s.state.Order, e.ID())
	}
}

func (s *input) layOut() {
	s.tree.build(s.sizes.now(), s.state.Order)
	if s.focused = find(s.tree.live, s.state.Focus); !s.focused.works() {
		s.focused = nil
	}
}

// begin readies the frame, at its first event or else at the system's turn.
func (s *input) begin() {
	if s.begun {
		return
	}
	s.begun = true
	s.sizes.note()
	s.survey()
}

// survey follows all that the game has done to the widgets.
func (s *input) survey() {
	s.layOut()
	s.keepOrder()
	s.focus(s.due())
	s.dropStaleGestures()
}

func (s *input) keepOrder() {
	t := s.tree
	clear(t.ranks)
	s.state.Order = s.state.Order[:0]
	for _, root := range t.roots {
		t.ranks[root.e.ID()], s.state.Order = root.rank, append(s.state.Order, root.e.ID())
	}
	slices.SortFunc(s.state.Order, func(a, b entity.ID) int { return t.ranks[a] - t.ranks[b] })
}

func (s *input) take(ev renderer.Event) bool {
	if !s.World().SystemEnabled(s) {
		return false
	}
	s.begin()
	switch ev.Kind {
	case renderer.KeyDown:
		if isMouse(ev.Key) {
			return s.mouseDown(ev.Key)
		}
		return s.keyDown(ev.Key)
	case renderer.KeyUp:
		if ev.Key == renderer.MouseLeft {
			s.mouseUp()
		}
	case renderer.PadChanged:
		return s.focused != nil && (wayOf(ev.Key) != nowhere || s.scrollsBy(ev.Key) != 0)
	case renderer.Typed, renderer.Pasted:
		return s.typed(ev)
	case renderer.FocusLost, renderer.CaptureBegan:
		s.state.Pointer.Grip, s.state.Pointer.Hovers = grip{}, false
	default:
		return s.point(ev)
	}
	return false
}

// tell notes an event for the system's turn, unless this frame has it already.
func (s *input) tell(topic *eventbus.Topic[entity.ID], n *node) {
	if event := (news{topic, n.e}); !slices.Contains(s.news, event) {
		s.news = append(s.news, event)
	}
}

// activate does what a click does.
func (s *input) activate(n *node) {
	switch w := n.widget.(type) {
	case *Button:
		s.tell(&Clicked, n)
	case *Toggle:
		w.On = !w.On
		s.tell(&Changed, n)
	}
}

func (s *input) OnBeforeUpdate(float64) {
	s.begin()
	s.begun = false
	s.repeat()
	s.state.Pointer.Again = max(s.state.Pointer.Again-s.dt, 0)
	s.followCaret()
	s.deliver()
}

// deliver runs the game's hooks and listeners, so no node is good after it.
func (s *input) deliver() {
	told := s.news
	s.news = s.news[:0]
	s.markFocus()
	for _, event := range told {
		if w := widgetOf(event.entity); w != nil {
			s.telling = shownAs{event.entity, w.label()}
			event.topic.Emit(s.Events(), event.entity.ID())
		}
	}
	s.telling = shownAs{}
}
