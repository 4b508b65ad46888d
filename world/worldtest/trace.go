package worldtest

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
)

// stretch is a part of a frame in which one function of the game ran, and no other.
type stretch struct {
	code bridge.Code
	// others are hooks and listeners that ran meanwhile, too many to follow.
	others []bridge.Code
	sum    uint64 // the checksum at its end
}

// turn is a stretch that the world began, with those of the hooks and listeners that it set off.
type turn []stretch

func (t turn) sum() uint64 { return t[len(t)-1].sum }

// trace is one play of a frame.
type trace struct {
	turns []turn
	// running is the code under way, outermost first. One that is not followed is the zero Code.
	running []bridge.Code
	calls   int // followed so far
}

func (t *trace) last() *stretch {
	now := t.turns[len(t.turns)-1]
	return &now[len(now)-1]
}

func (t *trace) beginTurn(code bridge.Code) {
	t.turns, t.running = append(t.turns, turn{{code: code}}), append(t.running[:0], code)
}

func (t *trace) beginStretch(code bridge.Code) {
	now := &t.turns[len(t.turns)-1]
	*now = append(*now, stretch{code: code})
}

func (t *trace) passOver(code bridge.Code) {
	if s := t.last(); code != s.code && !slices.Contains(s.others, code) {
		s.others = append(s.others, code)
	}
	t.running = append(t.running, bridge.Code{})
}

// parting returns the turn from which on two plays never agree again; one of them may lack it.
// Earlier differences were scratch work, which did not last.
func parting(a, b *trace) (index int) {
	for i := range min(len(a.turns), len(b.turns)) {
		if a.turns[i][0].code != b.turns[i][0].code {
			break
		}
		if a.turns[i].sum() == b.turns[i].sum() {
			index = i + 1
		}
	}
	return index
}
