package store

import "slices"

// recipe is what an earlier Spawn worked out for a list of part types, so that the
// next one with that list needs no look-ups.
type recipe struct {
	shape   *shape
	steps   []step
	plain   bool // its parts are only tags, parents and components, so steps says all
	bytes   bool // and of those only tags and small components without pointers
	tagged  bool // a tag is among the parts themselves
	hasTags bool // or in a prefab
}

type step struct {
	key    typeKey
	column *Column // nil for a part that is no component
	tag    string
}

const recipeCount = 128

var tagKey, prefabKey = keyOf(Tag("")), keyOf((*Prefab)(nil))

func isPrefab(part any) bool { return keyOf(part) == prefabKey }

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

// fits reports whether parts have the types of r.
func (r *recipe) fits(parts []any) bool {
	if !r.plain || len(parts) != len(r.steps) {
		return false
	}
	for k, part := range parts {
		if keyOf(part) != r.steps[k].key {
			return false
		}
	}
	return true
}

// tagsFit reports whether parts, which fit r, also have its tags.
func (r *recipe) tagsFit(parts []any) bool {
	for k, part := range parts {
		if tag, ok := part.(Tag); ok && string(tag) != r.steps[k].tag {
			return false
		}
	}
	return true
}

// findRecipe returns the recipe of parts, which it works out if need be. It returns nil
// if one of them is a prefab with children.
func (s *Store) findRecipe(op string, parts []any) *recipe {
	s.lastRecipe = recipeIndex(parts)
	r := &s.recipes[s.lastRecipe]
	if r.fits(parts) && r.tagsFit(parts) {
		return r
	}
	if hasTree(parts) {
		return nil
	}
	s.workOut(r, op, parts)
	return r
}

// workOut makes r the recipe of parts.
func (s *Store) workOut(r *recipe, op string, parts []any) {
	sh := s.empty
	if !slices.ContainsFunc(parts, isPrefab) { // a list with a prefab is worked out each time, so edges suit it
		sh = s.shapeOfComponents(parts)
	}
	sh = s.extend(op, sh, parts)
	s.poolOf(sh)
	*r = recipe{shape: sh, steps: r.steps[:0], plain: true, bytes: true, hasTags: sh.tags.n > 0}
	for _, part := range parts {
		tag, isTag := part.(Tag)
		st := step{keyOf(part), s.byValue.find(keyOf(part)), string(tag)}
		r.steps = append(r.steps, st)
		r.tagged = r.tagged || isTag
		r.plain = r.plain && !isPrefab(part)
		r.bytes = r.bytes && (isTag || st.column != nil && !st.column.pointers && !st.column.isLarge())
	}
}
