package store

import "slices"

// The indexes of this file spare a new set a look at every shape, and a new shape a look
// at every set.

// shapeIndex finds the shapes that a filter may match.
type shapeIndex struct {
	withColumn [][]*shape // by Column.id
	withTag    map[string][]*shape
	wide       []*shape // those with too many tags to list under each
}

const mostIndexedTags = 16

func (x *shapeIndex) index(sh *shape) {
	for _, c := range sh.columns {
		x.withColumn = grown(x.withColumn, c.id+1)
		x.withColumn[c.id] = append(x.withColumn[c.id], sh)
	}
	if sh.tags.n > mostIndexedTags {
		x.wide = append(x.wide, sh)
		return
	}
	if x.withTag == nil {
		x.withTag = map[string][]*shape{}
	}
	for tag := range sh.tags.all {
		x.withTag[tag] = append(x.withTag[tag], sh)
	}
}

// shapesOf returns the shapes that match f.
func (s *Store) shapesOf(f *filter) (found []*shape) {
	fewest, wide := s.shapes[1:], []*shape(nil)
	for _, c := range f.required {
		if c.id >= len(s.withColumn) {
			return nil
		}
		if len(s.withColumn[c.id]) < len(fewest) {
			fewest = s.withColumn[c.id]
		}
	}
	for _, tag := range f.tags {
		if len(s.withTag[tag])+len(s.wide) < len(fewest)+len(wide) {
			fewest, wide = s.withTag[tag], s.wide
		}
	}
	for _, list := range [...][]*shape{fewest, wide} {
		for _, sh := range list {
			if f.matches(sh) {
				found = append(found, sh)
			}
		}
	}
	return found
}

// setIndex holds the sets that are being kept.
type setIndex struct {
	all      map[*Set]bool
	untagged map[*Set]bool
	tagged   map[string]map[*Set]bool // each under one of the tags that it requires
	mentions map[string]int           // how many filters ask about a tag
}

func newSetIndex() setIndex {
	return setIndex{all: map[*Set]bool{}, untagged: map[*Set]bool{}, tagged: map[string]map[*Set]bool{}, mentions: map[string]int{}}
}

func (x *setIndex) add(set *Set) {
	x.all[set] = true
	x.mention(&set.filter, 1)
	if len(set.filter.tags) == 0 {
		x.untagged[set] = true
		return
	}
	rarest := slices.MinFunc(set.filter.tags, func(a, b string) int { return len(x.tagged[a]) - len(x.tagged[b]) })
	if x.tagged[rarest] == nil {
		x.tagged[rarest] = map[*Set]bool{}
	}
	x.tagged[rarest][set] = true
}

func (x *setIndex) remove(set *Set) {
	delete(x.all, set)
	delete(x.untagged, set)
	x.mention(&set.filter, -1)
	for _, tag := range set.filter.tags {
		if delete(x.tagged[tag], set); len(x.tagged[tag]) == 0 {
			delete(x.tagged, tag)
		}
	}
}

func (x *setIndex) mention(f *filter, change int) {
	for _, tag := range slices.Concat(f.tags, f.excludedTags) {
		if x.mentions[tag] += change; x.mentions[tag] == 0 {
			delete(x.mentions, tag)
		}
	}
}

// of returns the sets that sh belongs to, in hook order.
func (x *setIndex) of(sh *shape) (found []*Set) {
	try := func(sets map[*Set]bool) {
		for set := range sets {
			if set.filter.matches(sh) {
				found = append(found, set)
			}
		}
	}
	try(x.untagged)
	if sh.tags.n > len(x.tagged) {
		for _, sets := range x.tagged {
			try(sets)
		}
	} else {
		for tag := range sh.tags.all {
			try(x.tagged[tag])
		}
	}
	slices.SortFunc(found, byRank)
	return found
}
