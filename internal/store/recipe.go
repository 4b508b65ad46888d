package store

// recipe is what an earlier Spawn worked out for a list of part types, so that the
// next one with that list needs no look-ups.
type recipe struct {
	shape *shape
	steps []step
	plain bool // its parts are only tags, parents and components, so steps says all
	bytes bool // and of those only tags and components without pointers
}

type step struct {
	key    typeKey
	column *Column // nil for a part that is no component
	tag    string
}

const recipeCount = 128

var tagKey, prefabKey = keyOf(Tag("")), keyOf((*Prefab)(nil))

func recipeIndex(parts []any) uint {
	var sum typeKey
	for _, part := range parts {
		key := keyOf(part)
		if key == tagKey {
			key = typeKey(len(part.(Tag))) << 12
		}
		sum = 3*sum + key
	}
	return sum.hash() % recipeCount
}

func (r *recipe) fits(parts []any) bool {
	if !r.plain || len(parts) != len(r.steps) {
		return false
	}
	for k, part := range parts {
		if st := &r.steps[k]; keyOf(part) != st.key || st.key == tagKey && part != any(Tag(st.tag)) {
			return false
		}
	}
	return true
}

// learn makes r the recipe of parts.
func (s *Store) learn(r *recipe, parts []any) {
	sh := s.extend("Spawn", s.empty, parts)
	s.poolOf(sh)
	*r = recipe{shape: sh, steps: r.steps[:0], plain: true, bytes: true}
	for _, part := range parts {
		tag, isTag := part.(Tag)
		st := step{keyOf(part), s.byValue.find(keyOf(part)), string(tag)}
		r.steps = append(r.steps, st)
		r.plain = r.plain && st.key != prefabKey
		r.bytes = r.bytes && (isTag || st.column != nil && !st.column.pointers)
	}
}

// fill writes parts to a new entity, or reports that Store.fill must.
func (r *recipe) fill(e Entity, parts []any) bool {
	if !r.bytes {
		return false
	}
	steps := r.steps[:len(parts)]
	for k, part := range parts {
		if c := steps[k].column; c != nil {
			if !c.hasPage(e.slot) {
				c.addPage(e.slot)
			}
			pg := &c.pages[e.slot>>pageBits]
			pg.owners[e.slot&pageMask] = e.gen
			pg.writeBytes(e.slot, c.size, part)
		}
	}
	return true
}
