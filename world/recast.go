package world

import (
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/internal/store"
)

// This file gives a world the scenes and systems of a snapshot. The store is put back
// afterwards, so what their code does to entities is undone.

func (mo *moment) Recast() error {
	r, w, c := mo.r, mo.r.w, mo.cast
	for common := r.scenesInCommon(c); len(w.stack) > common; {
		w.leave()
	}
	r.removeSurplus(c)
	for _, scene := range c.scenes[len(w.stack):] {
		if err := r.enterAgain(scene); err != nil {
			return err
		}
	}
	members := r.removeSurplus(c)
	for i := range c.roles {
		if role := &c.roles[i]; members[i] == nil && !role.firstSelf.dismissed {
			if err := r.addAgain(role); err != nil {
				return err
			}
			members = r.removeSurplus(c) // its OnInitialize may have added others
		}
	}
	if err := r.resettle(c, members); err != nil {
		return err
	}
	r.fitted = casting{c, members, w.systems.edits}
	return nil
}

// removeSurplus ends the systems that have no role in c, and returns who has each.
func (r *rewinder) removeSurplus(c *cast) []*member {
	members, surplus := r.match(c)
	r.w.endSystems(func(m *member) bool { return slices.Contains(surplus, m) })
	return members
}

// unheard runs a set-up and throws away what it spawns, in one batch, so that no system hears of that.
func (r *rewinder) unheard(setUp func() error) (err error) {
	s, before := r.w.store, map[store.Entity]bool{}
	for _, e := range s.Entities() {
		before[e] = true
	}
	s.Batch(func() {
		err = setUp()
		s.DestroyEach(slices.DeleteFunc(s.Entities(), func(e store.Entity) bool { return before[e] }), store.Loaded)
	})
	return err
}

// enterAgain enters a scene, with the names free that its entities of the first time still have.
func (r *rewinder) enterAgain(scene castScene) error {
	w, holders := r.w, make([]store.Entity, len(scene.entities))
	sc, err := w.findScene(scene.name)
	if err != nil {
		return err
	}
	r.quietly(func() {
		for i, name := range scene.entities {
			if holders[i] = w.store.Find(name); holders[i].Alive() {
				_ = holders[i].SetName("") // it is alive
			}
		}
	})
	err = r.unheard(func() error { return w.enter(sc) })
	r.quietly(func() {
		for i, name := range scene.entities {
			if holders[i].Alive() {
				_ = holders[i].SetName(name) // if a hook has taken it, the snapshot gives it back
			}
		}
	})
	return err
}

// quietly makes changes that no listener hears of.
func (r *rewinder) quietly(change func()) {
	r.w.store.Announce(0, r.w.announce)
	change()
	r.w.noticeListeners()
}

func (r *rewinder) addAgain(role *role) error {
	w, owner, first := r.w, r.w.rt.Root, role.addedAs()
	if scene := w.sceneOf(role.member.scope); scene != nil {
		owner = scene.scope
	}
	m := &member{system: role.member.system, original: role.firstSelf, addedBy: owner, addedIn: w.epoch, given: first.given, settings: first.inForce}
	err := r.unheard(func() error { return w.rt.Try(owner, "AddSystem", func() error { return w.start(m) }) })
	if m.passing = role.passing; err != nil {
		return fmt.Errorf("adding the system %q again: %w", m.Name, err)
	}
	return nil
}

// resettle gives members the settings, queries and order of their roles.
func (r *rewinder) resettle(c *cast, members []*member) error {
	w, places := r.w, map[string]int{}
	var changed []*member
	wanted, before := map[*member]standing{}, map[*member]standing{}
	for i, m := range members {
		if role := &c.roles[i]; m != nil && !role.isMetBy(m) {
			changed, wanted[m], before[m] = append(changed, m), role.standing, standing{m.settings, m.given, m.first}
		}
	}
	if err := w.resettleAll(changed, wanted); err != nil {
		_ = w.resettleAll(changed, before) // these have held so far
		return err
	}
	for i, m := range members {
		if m == nil {
			continue
		}
		role := &c.roles[i]
		places[m.Name] = i - len(members) // below 0, so that any others come after
		if m.passing != role.passing {    // play has removed it, and added it again
			m.passing, m.original = role.passing, role.firstSelf
			w.systems.edits++
		}
		if m == role.member {
			m.setUp = role.setUp
		}
		if !sameQuery(&m.query, &role.query) {
			m.requery(role.query)
		}
	}
	if !r.inOrder(members) {
		w.reorder(places)
	}
	return nil
}
