package memento

// Heap holds copies of what the pointers and maps of one snapshot's AsSave values led to.
// The zero value is empty.
type Heap struct {
	objects []*object
	index   map[node]*object
	spare   map[*Plan][]*object
	survey  survey
}

// object is the copy of a pointer's target, or of a map.
type object struct {
	live    node
	saved   address // for a pointer
	listing listing // for a map
}

// Visit does Capture's work on h alone, for a saved value that is shared with an earlier snapshot.
func (p *Plan) Visit(live address, h *Heap) {
	if !p.follows || h == nil || p.leadsNowhere(live) {
		return
	}
	s := &h.survey
	s.value(p, live)
	for n, ok := s.next(); ok; n, ok = s.next() {
		if n.inHeap() {
			if h.index[n] != nil {
				continue
			}
			h.add(n)
		}
		s.inside(n)
	}
	s.met = nil
}

// leadsNowhere is a quick look for the usual value, whose pointers are all nil. It may say false of any.
func (p *Plan) leadsNowhere(at address) bool {
	for _, part := range p.parts {
		isNil := (part.kind == pointer || part.kind == heapMap) && *wordAt(past(at, part.offset)) == nil
		if part.follows && !isNil {
			return false
		}
	}
	return true
}

func (h *Heap) add(n node) {
	if h.index == nil {
		h.index, h.spare = map[node]*object{}, map[*Plan][]*object{}
	}
	var o *object
	if spare := h.spare[n.plan]; len(spare) > 0 {
		o, h.spare[n.plan] = spare[len(spare)-1], spare[:len(spare)-1]
	} else {
		o = new(object)
	}
	o.live, h.index[n], h.objects = n, o, append(h.objects, o)
	if n.isMap() {
		o.captureMap()
		return
	}
	if o.saved == nil {
		o.saved = n.plan.item.newValue()
	}
	n.plan.item.Capture(o.saved, n.at, nil)
}

func (o *object) captureMap() {
	p, saved := o.live.plan, &o.listing
	live := p.list(o.live.at)
	p.sortByIdentity(live.Entries)
	saved.Resize(p.typ, len(live.Entries))
	var c copier
	for i, e := range live.Entries {
		saved.Entries[i].Hash = e.Hash
		saved.Keys.Index(i).Set(p.key.valueAt(e.Key))
		c.value(p.item, saved.Entries[i].Value, e.Value)
	}
	c.finish()
	p.close(live)
}

// Restore writes each copy back into the object that it was made of, where that differs.
// A pointer may lead into a component, so call it before the components are put back.
func (h *Heap) Restore() {
	for _, o := range h.objects {
		if o.live.isMap() {
			o.restoreMap()
		} else {
			o.live.plan.item.Restore(o.live.at, o.saved)
		}
	}
}

func (o *object) restoreMap() {
	p, saved := o.live.plan, o.listing.Entries
	live := p.list(o.live.at)
	defer p.close(live)
	p.sortByIdentity(live.Entries)
	var same comparison
	if same.entries(p, saved, live.Entries) && same.finish() {
		return
	}
	live.Map.Clear()
	c := copier{restoring: true}
	c.fill(p, o.live.at, saved, live.Entries)
	c.finish()
}

// Reset empties h, and keeps its memory for the next captures.
func (h *Heap) Reset() {
	for i := len(h.objects) - 1; i >= 0; i-- { // backward, so that each is likely to get its old use
		o := h.objects[i]
		h.spare[o.live.plan] = append(h.spare[o.live.plan], o)
		o.live = node{}
	}
	h.objects = h.objects[:0]
	clear(h.index)
}

// Bytes returns about how much memory the copies take.
func (h *Heap) Bytes() int {
	const bookkeeping = 200 // an object and its place in the index
	if len(h.objects) == 0 {
		return 0
	}
	s := spareSurveys.Take()
	for _, o := range h.objects {
		if o.live.isMap() {
			s.entries(o.live.plan, o.listing.Entries)
		} else {
			s.inside(node{plan: o.live.plan, at: o.saved})
		}
	}
	return s.measure() + bookkeeping*len(h.objects)
}

// copyOf returns h's copy of n, or nil. h may be nil.
func (h *Heap) copyOf(n node) *object {
	if h == nil {
		return nil
	}
	return h.index[n]
}

// itemsOf returns where the values of n lie: in h, if it has them. n is no map.
func (h *Heap) itemsOf(n node) address {
	if o := h.copyOf(n); o != nil {
		return o.saved
	}
	return n.at
}

// entriesOf returns the entries of the map n, from h if it has them, and a listing to close.
func (h *Heap) entriesOf(n node) ([]entry, *listing) {
	if o := h.copyOf(n); o != nil {
		return o.listing.Entries, n.plan.open(nil)
	}
	l := n.plan.list(n.at)
	return l.Entries, l
}
