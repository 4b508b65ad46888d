package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/schedule"
	"github.com/orrery-ecs/orrery/internal/store"
)

// cast is the scenes and systems of a world. It never changes, so snapshots share it.
type cast struct {
	scenes  []castScene // bottom first
	roles   []role      // in the order added
	summary string      // of what play has made of the systems, for a checksum
	edits   uint64      // of the roster, when it was taken
}

type castScene struct {
	name     string
	entities []string // the names that its Enter is likely to give
}

// role is a system of a cast.
type role struct {
	standing
	member    *member // who had it
	firstSelf *member
	passing   bool
	setUp     *setUpSettings
	query     entity.Query
}

// casting says who has each role of a cast. It holds until the next edit of the roster.
type casting struct {
	cast    *cast
	members []*member // nil for a role that nobody has
	edits   uint64
}

func (r *rewinder) currentCast() *casting {
	w := r.w
	if r.taken.cast != nil && r.taken.edits == w.systems.edits {
		return &r.taken
	}
	c, members := &cast{edits: w.systems.edits}, slices.Collect(w.systems.all)
	for _, live := range w.stack {
		if live.names == nil {
			live.names = namesIn(w.store, live.scope.Layer)
		}
		c.scenes = append(c.scenes, castScene{live.Name, live.names})
	}
	var summary strings.Builder
	for _, m := range members {
		role := role{standing{m.settings, m.given, m.first}, m, m.firstSelf(), m.passing, m.setUp, m.query}
		if c.roles = append(c.roles, role); m.passing || m.first != nil {
			fmt.Fprintf(&summary, "%q: %s\n", m.Name, role.describe())
		}
	}
	c.summary = summary.String()
	r.taken = casting{c, members, w.systems.edits}
	return &r.taken
}

func namesIn(s *store.Store, layer uint16) []string {
	names := []string{}
	for _, e := range s.Entities() {
		if e.Layer() == layer && e.Name() != "" {
			names = append(names, e.Name())
		}
	}
	return names
}

func (r *role) describe() string {
	names := func(refs []schedule.Ref) (list []string) {
		for _, ref := range refs {
			list = append(list, ref.Name+typeName(ref))
		}
		return list
	}
	s := &r.settings
	return fmt.Sprintf("priority %d, after %q, before %q, unpausable %v, query %v, reconfigured %v, added by play or a scene %v",
		s.Priority, names(s.After), names(s.Before), s.unpausable, r.query, r.first != nil, r.passing)
}

// suits reports whether m, which is another value, is what adding the role's system again has given.
func (r *role) suits(m *member) bool {
	return m.passing && m.scope.Layer == r.member.scope.Layer && m.Type == r.settings.Type && m.firstSettings().inForce.Name == r.addedAs().inForce.Name
}

func (r *role) addedAs() firstSettings {
	if r.first != nil {
		return *r.first
	}
	return firstSettings{r.given, r.settings}
}

// isMetBy reports whether m has the role's settings.
func (r *role) isMetBy(m *member) bool {
	return r.passing == m.passing && sameSettings(&r.settings, &m.settings) && sameSettings(&r.given, &m.given) && (r.first == nil) == (m.first == nil) && sameQuery(&r.query, &m.query)
}

func sameSettings(a, b *settings) bool {
	return a.Name == b.Name && a.Priority == b.Priority && slices.Equal(a.After, b.After) && slices.Equal(a.Before, b.Before) &&
		a.unpausable == b.unpausable && a.named == b.named && a.prioritised == b.prioritised
}

func sameQuery(a, b *entity.Query) bool {
	return slices.Equal(a.Required, b.Required) && slices.Equal(a.Excluded, b.Excluded) && slices.Equal(a.AnyOf, b.AnyOf) &&
		slices.Equal(a.Tags, b.Tags) && slices.Equal(a.ExcludedTags, b.ExcludedTags)
}

// match returns the system that has each role of c, and those that have none, unless they
// have been added from outside play since.
func (r *rewinder) match(c *cast) (members, surplus []*member) {
	systems := &r.w.systems
	members, busy := make([]*member, len(c.roles)), map[*member]bool{}
	for i := range c.roles {
		had := c.roles[i].member
		if m := systems.bySystem[had.system]; m != nil && m.scope.Layer == had.scope.Layer {
			members[i], busy[m] = m, true
		}
	}
	for m := range systems.all {
		if setUpSince := !m.passing && m.firstSelf().since > c.edits; !busy[m] && !setUpSince {
			surplus = append(surplus, m)
		}
	}
	for i := range c.roles {
		if members[i] != nil {
			continue
		}
		if k := slices.IndexFunc(surplus, c.roles[i].suits); k >= 0 {
			members[i] = surplus[k]
			surplus = slices.Delete(surplus, k, k+1)
		}
	}
	return members, surplus
}

// scenesInCommon returns how many scenes, from the bottom of the stack, are those of c.
func (r *rewinder) scenesInCommon(c *cast) (n int) {
	for n < min(len(c.scenes), len(r.w.stack)) && c.scenes[n].name == r.w.stack[n].Name {
		n++
	}
	return n
}

// inOrder reports whether members, but for the nil ones, were added in that order, and before any other.
func (r *rewinder) inOrder(members []*member) bool {
	wanted := slices.DeleteFunc(slices.Clone(members), func(m *member) bool { return m == nil })
	added := slices.Collect(r.w.systems.all)
	return slices.Equal(wanted, added[:min(len(wanted), len(added))])
}

func (mo *moment) SameCast() bool {
	r, c, edits := mo.r, mo.cast, mo.r.w.systems.edits
	if r.taken.cast == c && r.taken.edits == edits {
		r.fitted = r.taken
	}
	if r.fitted.cast == c && r.fitted.edits == edits {
		return true
	}
	if n := r.scenesInCommon(c); n != len(c.scenes) || n != len(r.w.stack) {
		return false
	}
	members, surplus := r.match(c)
	for i, m := range members {
		if role := &c.roles[i]; m == nil && !role.firstSelf.dismissed || m != nil && !role.isMetBy(m) {
			return false
		}
	}
	if len(surplus) > 0 || !r.inOrder(members) {
		return false
	}
	r.fitted = casting{c, members, edits}
	return true
}
