package store

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Difference is one thing that two images disagree on. Component is empty for what belongs to
// the entity itself, and Entity is 0 for what belongs to none.
type Difference struct {
	Entity           uint64
	Component, Field string
	A, B             string
}

// differ is one comparison of two images.
type differ struct {
	a, b  namedImage
	found func(Difference)
}

// namedImage is an image, with its columns by name, so that it may be of another world than the other.
type namedImage struct {
	*Image
	named map[string]*Column
	names []string // by Column.id; empty for a transient one
}

func withNames(img *Image) namedImage {
	sd := namedImage{Image: img, named: map[string]*Column{}}
	for id := range img.columns {
		var name string
		if saved := &img.columns[id]; !saved.transient {
			name = strings.Replace(workshopOf(img.store).columns[id].name, unregisteredPrefix, "", 1)
			for sd.named[name] != nil { // two types that print alike
				name += "'"
			}
			sd.named[name] = saved.column
		}
		sd.names = append(sd.names, name)
	}
	return sd
}

// Diff tells found where two images differ: entity by entity, then pairs, and then the rest.
func Diff(a, b *Image, found func(Difference)) {
	DiffSome(a, b, func(uint64) bool { return true }, found)
}

// DiffSome is Diff, but does not compare the components of an entity that is not wanted, nor tell of its birth or death.
func DiffSome(a, b *Image, wanted func(id uint64) bool, found func(Difference)) {
	d := differ{withNames(a), withNames(b), found}
	sameIDs := a.poolMap.nextWord == b.poolMap.nextWord && a.slots.length == b.slots.length
	sameEntities := true
	for i := range uint32(max(a.slots.length, b.slots.length)) {
		switch idA, idB := a.id(i), b.id(i); {
		case idA != idB:
			sameEntities = false
			d.tellIf(idA != 0 && wanted(idA), Difference{Entity: idA, Field: "alive", A: "true", B: "false"})
			d.tellIf(idB != 0 && wanted(idB), Difference{Entity: idB, Field: "alive", A: "false", B: "true"})
		case idA != 0:
			if wanted(idA) {
				d.entity(i)
			}
		default:
			sameIDs = sameIDs && a.slot(i).gen == b.slot(i).gen
		}
	}
	d.relations()
	d.annexes()
	d.tellIf(sameEntities && !sameIDs, Difference{Field: "the IDs of later spawns", A: "some", B: "others"})
}

// id returns the ID of the entity in slot i, or 0. An image that was taken in a hook may have the dying.
func (img *Image) id(i uint32) uint64 {
	if sl := img.slot(i); sl.shape != 0 && sl.flags&dying == 0 {
		return Entity{slot: i, gen: sl.gen}.ID()
	}
	return 0
}

func (img *Image) idAt(l link) string {
	if l == none {
		return FormatID(0)
	}
	return FormatID(img.id(l.slot()))
}

func (d *differ) tellIf(differs bool, what Difference) {
	if differs {
		d.found(what)
	}
}

func (d *differ) entity(i uint32) {
	id := d.a.id(i)
	compare := func(field, a, b string) { d.tellIf(a != b, Difference{Entity: id, Field: field, A: a, B: b}) }
	slotA, slotB := d.a.slot(i), d.b.slot(i)
	shapeA, shapeB := d.a.shapes[slotA.shape], d.b.shapes[slotB.shape]
	if kinA, kinB := &d.a.kinOf(int(i >> 6))[i&63], &d.b.kinOf(int(i >> 6))[i&63]; *kinA != (kin{}) || *kinB != (kin{}) {
		compare("name", kinA.name, kinB.name)
		compare("parent", d.a.idAt(kinA.parent), d.b.idAt(kinB.parent))
		if kinA.parent == kinB.parent {
			compare("next sibling", d.a.idAt(kinA.next), d.b.idAt(kinB.next))
		}
	}
	compare("scene", strconv.Itoa(int(slotA.layer)), strconv.Itoa(int(slotB.layer)))
	compare("active", strconv.FormatBool(!shapeA.inactive), strconv.FormatBool(!shapeB.inactive))
	if !shapeA.tags.root.equals(shapeB.tags.root) {
		compare("tags", fmt.Sprintf("%q", slices.Collect(shapeA.tags.all)), fmt.Sprintf("%q", slices.Collect(shapeB.tags.all)))
	}
	for _, c := range shapeA.columns {
		name := d.a.names[c.id]
		switch other := d.b.named[name]; {
		case name == "" || c.marker:
		case !shapeB.has(other):
			d.found(Difference{Entity: id, Component: name, A: "present", B: "absent"})
		default:
			d.values(Difference{Entity: id, Component: name}, d.a.valuesOf(c), d.b.valuesOf(other), int(i), int(i))
		}
	}
	for _, c := range shapeB.columns {
		name := d.b.names[c.id]
		d.tellIf(name != "" && !c.marker && !shapeA.has(d.a.named[name]), Difference{Entity: id, Component: name, A: "absent", B: "present"})
	}
}

// values compares the i'th value of one sheet with the j'th of another.
func (d *differ) values(at Difference, a, b *sheet, i, j int) {
	switch x, y := a.value(i), b.value(j); {
	case x == nil && y == nil:
	case x == nil:
		at.A, at.B = "absent", "present"
		d.found(at)
	case y == nil:
		at.A, at.B = "present", "absent"
		d.found(at)
	case a.kind.plan != b.kind.plan:
		at.A, at.B = a.kind.typ.String(), b.kind.typ.String()+", or registered otherwise"
		d.found(at)
	case !a.kind.flat || !sameBytes(x, y, a.kind.size):
		a.kind.plan.Diff(x, y, &d.a.heap, &d.b.heap, func(field, a, b string) {
			d.found(Difference{at.Entity, at.Component, strings.TrimSpace(at.Field + " " + field), a, b})
		})
	}
}

// relationNamed returns the pairs of the relation whose marker has the name.
func (sd *namedImage) relationNamed(name string) *relationImage {
	for i := range sd.relations {
		if r := sd.relations[i].relation; r != nil && sd.names[r.marker.id] == name {
			return &sd.relations[i]
		}
	}
	return &noRelation
}

func (d *differ) relations() {
	var names []string
	for _, sd := range []*namedImage{&d.a, &d.b} {
		for i := range sd.relations {
			if r := sd.relations[i].relation; r != nil {
				names = append(names, sd.names[r.marker.id])
			}
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		d.pairs(strings.TrimPrefix(name, markerPrefix), d.a.relationNamed(name), d.b.relationNamed(name))
	}
}

func (d *differ) pairs(name string, a, b *relationImage) {
	indexA, indexB := a.index(new(pairIndex)), b.index(new(pairIndex))
	others := func(ties []tie) (ids []string) {
		for _, t := range ties {
			ids = append(ids, FormatID(Entity{slot: t.slot, gen: t.gen}.ID()))
		}
		return ids
	}
	for i := range uint32(min(d.a.slots.length, d.b.slots.length)) {
		id := d.a.id(i)
		if id == 0 || id != d.b.id(i) {
			continue
		}
		for side, field := range [...]string{AsSource: "targets", AsTarget: "sources"} {
			tiesA, tiesB := indexA.liveTies(Side(side), i), indexB.liveTies(Side(side), i)
			othersA, othersB := others(tiesA), others(tiesB)
			if !slices.Equal(othersA, othersB) {
				d.found(Difference{id, name, field, fmt.Sprint(othersA), fmt.Sprint(othersB)})
				continue
			}
			for k := 0; Side(side) == AsSource && k < len(tiesA); k++ {
				at := Difference{Entity: id, Component: name, Field: "to " + othersA[k]}
				d.values(at, &a.sheets[pairValueSheet], &b.sheets[pairValueSheet], int(tiesA[k].pair), int(tiesB[k].pair))
			}
		}
	}
}

func (d *differ) annexes() {
	for i := range d.a.annexes {
		key := d.a.annexes[i].annexKey
		d.annex(key, &d.a.annexes[i].values, d.b.annexOf(key, i))
	}
	for i := range d.b.annexes {
		if key := d.b.annexes[i].annexKey; d.a.annexOf(key, i) == &noSheet {
			d.annex(key, &noSheet, &d.b.annexes[i].values)
		}
	}
}

func (d *differ) annex(key annexKey, a, b *sheet) {
	if key.notCompared {
		return
	}
	at := Difference{Component: fmt.Sprintf("%v (%s)", key.of, key.name)}
	for i := range key.length * max(len(a.pieces), len(b.pieces)) {
		if key.byEntity {
			if at.Entity = d.a.id(uint32(i)); at.Entity != d.b.id(uint32(i)) {
				continue
			}
		}
		d.values(at, a, b, i, i)
	}
}
