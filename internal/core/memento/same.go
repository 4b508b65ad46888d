package memento

// Same reports whether capturing live would give what saved holds. Pointers go by identity;
// what they lead to is a Heap's concern.
func (p *Plan) Same(saved, live address) bool {
	var c comparison
	return c.value(p, saved, live) && c.finish()
}

// Adopt is Same, for a caller that lets saved stand for live if so. Either way saved forgets the
// arrays that live has left: they may be another value's by now, or garbage.
func (p *Plan) Adopt(saved, live address) bool {
	c := comparison{forgets: p.owns}
	return c.value(p, saved, live) && c.finish()
}

// comparison is one walk through two values.
type comparison struct {
	forgets bool // it is for Adopt, and so looks at the slices after a difference too
	todo    [][2]node
	pairing pairing
	ties    int // how many comparisons around this one are trying out entries with the same key
}

// maxTies ends the walk of a map that holds itself under several NaNs. It then counts as changed.
const maxTies = 4

// pairing notes which node of one value goes with which of another.
type pairing struct{ ofA, ofB map[node]address }

// pair reports whether both are new, and if not, whether they went together before.
func (p *pairing) pair(a, b node) (fresh, agree bool) {
	if p.ofA[a] != nil || p.ofB[b] != nil {
		return false, p.ofA[a] == b.at && p.ofB[b] == a.at
	}
	if p.ofA == nil {
		p.ofA, p.ofB = map[node]address{}, map[node]address{}
	}
	p.ofA[a], p.ofB[b] = b.at, a.at
	return true, true
}

func (c *comparison) finish() bool {
	for len(c.todo) > 0 {
		next := c.todo[len(c.todo)-1]
		if c.todo = c.todo[:len(c.todo)-1]; !c.inside(next[0], next[1]) {
			return false
		}
	}
	return true
}

func (c *comparison) value(p *Plan, a, b address) bool {
	same := true
	for _, s := range p.bits {
		if same = sameBytes(past(a, s.offset), past(b, s.offset), s.size); !same {
			break
		}
	}
	for _, part := range p.parts {
		if same || c.forgets && part.kind == slice {
			same = c.part(part.Plan, past(a, part.offset), past(b, part.offset)) && same
		}
	}
	return same
}

func (c *comparison) part(p *Plan, a, b address) bool {
	switch p.kind {
	case text:
		return *stringAt(a) == *stringAt(b)
	case sharedSlice:
		return *sliceAt(a) == *sliceAt(b)
	case array:
		return c.items(p.item, a, b, p.typ.Len())
	case slice:
		if saved := sliceAt(a); c.forgets && !p.unbounded && saved.cap > 0 && *originOf(saved.items) != sliceAt(b).items {
			*originOf(saved.items) = nil
		}
		fallthrough
	case ownMap:
		return c.containers(p.nodeAt(a), p.nodeAt(b))
	case dynamic:
		return c.dynamic(p, a, b)
	case marshalled:
		if p.methods.copies {
			if same, known := p.sameForm(a, b); known {
				return same
			}
		}
		return c.value(p.item, a, b)
	default:
		return *wordAt(a) == *wordAt(b)
	}
}

func (c *comparison) dynamic(p *Plan, a, b address) bool {
	held, x := p.unbox(a)
	other, y := p.unbox(b)
	switch {
	case held != other || held == nil:
		return held == other
	case held.unboxed || !held.unbounded:
		return c.value(held, x, y)
	}
	c.todo = append(c.todo, [2]node{{held, x, boxed}, {held, y, boxed}})
	return true
}

func (c *comparison) containers(a, b node) bool {
	switch {
	case a.at == nil || b.at == nil || a.len != b.len:
		return a == b
	case a.plan.kind == slice && a.len == 0:
		return true
	case !a.plan.unbounded:
		return c.inside(a, b)
	}
	fresh, agree := c.pairing.pair(a, b)
	if fresh {
		c.todo = append(c.todo, [2]node{a, b})
	}
	return agree
}

func (c *comparison) inside(a, b node) bool {
	if !a.isMap() {
		item, count := a.items()
		return c.items(item, a.at, b.at, count)
	}
	p := a.plan
	if p.mapLen(a.at) != p.mapLen(b.at) {
		return false
	}
	x, y := p.list(a.at), p.list(b.at)
	p.sortByIdentity(x.Entries)
	p.sortByIdentity(y.Entries)
	same := c.entries(p, x.Entries, y.Entries)
	p.close(x)
	p.close(y)
	return same
}

func (c *comparison) items(p *Plan, a, b address, count int) bool {
	if p.Dense() {
		return sameBytes(a, b, uintptr(count)*p.size)
	}
	for i := range count {
		if !c.value(p, p.nth(a, i), p.nth(b, i)) {
			return false
		}
	}
	return true
}

// entries compares two lists that are sorted by identity. It may reorder b within a hash.
func (c *comparison) entries(p *Plan, a, b []entry) bool {
	if len(a) != len(b) {
		return false
	}
	for i, want := range a {
		if tied := i+1 < len(b) && b[i+1].Hash == want.Hash; tied && !c.bringForward(p, want, b[i:]) {
			return false
		}
		if !c.entry(p, want, b[i]) {
			return false
		}
	}
	return true
}

func (c *comparison) entry(p *Plan, a, b entry) bool {
	return c.value(p.identity, a.Key, b.Key) && c.value(p.item, a.Value, b.Value)
}

// bringForward moves the entry that is the same as want to the front, if there is one.
func (c *comparison) bringForward(p *Plan, want entry, among []entry) bool {
	for i := 0; c.ties < maxTies && i < len(among) && among[i].Hash == want.Hash; i++ {
		if trial := (comparison{ties: c.ties + 1}); trial.entry(p, want, among[i]) && trial.finish() {
			among[0], among[i] = among[i], among[0]
			return true
		}
	}
	return false
}
