package worldtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/world/rewind"
)

const usualCauses = `The game depends on something that a snapshot does not hold. The usual causes:
	a system's field, or a variable, that changes in play: put it in a component, or pass it to save.Keep
	a loop over a Go map: sort its keys
	the wall clock: use dt, w.Elapsed() or a world.Timer
	random numbers from elsewhere: use w.Rand()
	a subscription that begins or ends in play: subscribe in OnInitialize
If it is meant, give CheckRewind an option such as rewind.Without[T]().`

const hookInRestore = `	written by a hook or a listener while the world went back, before the second play
A restore runs the hooks of whoever it revives or removes. One that spawns, or writes components,
should do nothing while w.Loading(), as the snapshot holds its work already.`

// explain says where the two plays part, whose code ran there, and what to do about it.
func (c *checker) explain() string {
	if diffs := c.leftByRestore(); len(diffs) > 0 {
		return c.list(diffs) + hookInRestore
	}
	caller, writer, diffs := c.investigate()
	var text strings.Builder
	fmt.Fprintf(&text, "%s\twritten by %v", c.list(diffs), writer.code)
	for _, other := range writer.others {
		fmt.Fprintf(&text, ", or by %v", other)
	}
	if caller != writer.code {
		fmt.Fprintf(&text, ", set off by %v", caller)
	}
	return text.String() + "\n" + usualCauses
}

// leftByRestore returns how the two plays differed as they began, if they never agreed after that.
func (c *checker) leftByRestore() []rewind.Difference {
	if parting(&c.first, &c.again) > 0 {
		return nil
	}
	return c.diff(c.beforeSum, c.restoredSum)
}

// list gives a line to each of the first few differences.
func (c *checker) list(diffs []rewind.Difference) string {
	var text strings.Builder
	const shown = 5
	for _, d := range diffs[:min(len(diffs), shown)] {
		fmt.Fprintf(&text, "\t%s: %s the first time, %s the second\n", c.place(d), cmp.Or(d.A, "nothing"), cmp.Or(d.B, "nothing"))
	}
	if len(diffs) > shown {
		fmt.Fprintf(&text, "\tand %d more\n", len(diffs)-shown)
	}
	return text.String()
}

// investigate returns whose turn it was when the plays parted, the stretch of that, and the differences.
func (c *checker) investigate() (caller bridge.Code, writer stretch, diffs []rewind.Difference) {
	i := parting(&c.first, &c.again)
	a, b := c.first.turns[i:], c.again.turns[i:]
	if len(a) == 0 || len(b) == 0 || a[0][0].code != b[0][0].code { // only one play had that change of scene
		lone := slices.Concat(a, b)[0][0]
		return lone.code, lone, c.diff(c.first.last().sum, c.again.last().sum)
	}
	start := c.beforeSum
	if i > 0 {
		start = c.first.turns[i-1].sum()
	}
	writer, diffs = c.blame(start, a[0], b[0])
	return a[0][0].code, writer, diffs
}

// blame returns the stretch in which a turn's two plays part, and how they differ.
func (c *checker) blame(start uint64, a, b turn) (stretch, []rewind.Difference) {
	atEnd := c.diff(a.sum(), b.sum())
	j := 0
	for ; endAlike(a, b, j); j++ {
		if a[j].sum == b[j].sum {
			start = a[j].sum
		} else if diffs := c.diff(a[j].sum, b[j].sum); len(diffs) > 0 {
			return a[j], diffs
		} else {
			return a[j], atEnd
		}
	}
	// They have set off different hooks or listeners. So look for the first write to what differs in the end.
	for k := j; k < max(len(a), len(b)); k++ {
		for _, t := range []turn{a, b} {
			if k >= len(t) {
				continue
			}
			from := start
			if k > j {
				from = t[k-1].sum
			}
			if diffs := common(atEnd, c.diff(from, t[k].sum)); len(diffs) > 0 {
				return t[k], diffs
			}
		}
	}
	return a[min(j, len(a)-1)], atEnd
}

// endAlike reports whether both turns have a j'th stretch, and the same code follows it.
func endAlike(a, b turn, j int) bool {
	if j+1 < min(len(a), len(b)) {
		return a[j+1].code == b[j+1].code
	}
	return j+1 == len(a) && j+1 == len(b)
}

// diff compares two states of this frame. It finds nothing if one has no snapshot.
func (c *checker) diff(a, b uint64) []rewind.Difference {
	if a == b || c.shots[a] == nil || c.shots[b] == nil {
		return nil
	}
	return rewind.Diff(c.shots[a], c.shots[b], c.opts...)
}

// common returns those of diffs that are at a place in others too.
func common(diffs, others []rewind.Difference) []rewind.Difference {
	places := map[rewind.Difference]bool{}
	for _, d := range others {
		places[placeOf(d)] = true
	}
	return slices.DeleteFunc(slices.Clone(diffs), func(d rewind.Difference) bool { return !places[placeOf(d)] })
}

func placeOf(d rewind.Difference) rewind.Difference {
	d.A, d.B = "", ""
	return d
}

func (c *checker) place(d rewind.Difference) string {
	what := d.Component + d.Field
	if d.Component != "" && d.Field != "" && d.Field[0] != '[' {
		what = d.Component + "." + d.Field
	}
	if d.Entity == 0 {
		return what
	}
	if name := c.w.Entity(d.Entity).Name(); name != "" {
		return fmt.Sprintf("entity %v %q, %s", d.Entity, name, what)
	}
	return fmt.Sprintf("entity %v, %s", d.Entity, what)
}
