package world

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/schedule"
)

// This file carries the systems through a save: their order, settings and switches.

// describe returns the settings of a reconfigured system.
func (w *World) describe(m *member) bridge.Reconfigured {
	record := bridge.Reconfigured{Name: m.Name, AddedAs: m.first.inForce.Name, Priority: m.Priority, Unpausable: m.unpausable}
	record.After, record.AfterTypes = w.describeRefs(m, m.After)
	record.Before, record.BeforeTypes = w.describeRefs(m, m.Before)
	return record
}

// describeRefs also names the systems that meet an interface, since its name does not tell.
func (w *World) describeRefs(m *member, refs []schedule.Ref) (names, types []string) {
	for _, ref := range refs {
		if !ref.ByType() {
			names = append(names, ref.Name)
			continue
		}
		types = append(types, typeName(ref))
		if ref.Type == nil || ref.Type.Kind() != reflect.Interface {
			continue
		}
		for other := range w.systems.all {
			if other != m && ref.HasType(other.Type) {
				names = append(names, other.Name)
			}
		}
	}
	slices.Sort(names)
	slices.Sort(types)
	return slices.Compact(names), slices.Compact(types)
}

func typeName(ref schedule.Ref) string {
	if ref.Type == nil {
		return ref.TypeName
	}
	return schedule.NameOf(ref.Type)
}

// restoreSystems makes the systems of an empty world as a save has them, as far as it can.
// It returns what it could not.
func (w *World) restoreSystems(state bridge.State) (doubts []string) {
	if err := w.restoreSettings(state.Reconfigured); err != nil {
		doubts = append(doubts, fmt.Sprintf("the systems keep their order, since that of the save does not fit this program: %v", err))
	}
	places := map[string]int{}
	var missing, extra []string
	for i, name := range state.Systems {
		places[name] = i - len(state.Systems) // below 0, so that any others come after
		if m := w.systems.byName[name]; m != nil {
			m.disabled = false
		} else {
			missing = append(missing, name)
		}
	}
	for _, name := range state.Disabled {
		if m := w.systems.byName[name]; m != nil {
			m.disabled = true
		}
	}
	for m := range w.systems.all {
		if m.unseen = (changes{}); places[m.Name] == 0 && !m.declared {
			extra = append(extra, m.Name)
		}
	}
	w.reorder(places)

	const remedy = "a save holds no systems, so add each in set-up or in a scene's Systems, and disable it while it is not wanted"
	if missing != nil {
		doubts = append(doubts, fmt.Sprintf("the saved game had the systems %q, which this world lacks; %s", missing, remedy))
	}
	if extra != nil {
		doubts = append(doubts, fmt.Sprintf("the systems %q go on running, though the saved game had none of them; %s", extra, remedy))
	}
	return doubts
}

// reorder makes it as if the systems had been added in the order of their places.
func (w *World) reorder(places map[string]int) {
	before := slices.Collect(w.systems.all)
	members := slices.Clone(before)
	slices.SortStableFunc(members, func(a, b *member) int { return cmp.Compare(places[a.Name], places[b.Name]) })
	ranks := map[uint64]uint64{}
	for i, m := range members {
		ranks[m.rank] = before[i].rank
	}
	for _, m := range members {
		m.rank = ranks[m.rank]
	}
	w.store.Rerank(ranks)
	w.systems.added = members
	w.systems.edited()
}

// standing is all that Reconfigure changes about a member.
type standing struct {
	settings, given settings
	first           *firstSettings
}

// restoreSettings gives the saved settings to the systems that have some, and to the others
// those that they were set up with. Either kind is asked again for its Query, which may
// depend on what it keeps. If the settings do not fit together, nothing changes.
func (w *World) restoreSettings(saved []bridge.Reconfigured) error {
	wanted, addedAs := map[*member]standing{}, map[string]*member{}
	for m := range w.systems.all {
		if m.setUp != nil && !m.setUp.owner.Closed() {
			wanted[m] = standing{m.setUp.inForce, m.setUp.given, m.firstSettings()}
		} else if m.first != nil {
			wanted[m] = standing{settings: m.first.inForce, given: m.first.given}
		}
		addedAs[m.firstSettings().inForce.Name] = cmp.Or(addedAs[m.firstSettings().inForce.Name], m)
	}
	for _, record := range saved {
		m := w.systems.byName[record.Name]
		if m == nil || m.firstSettings().inForce.Name != record.AddedAs {
			m = addedAs[record.AddedAs]
		}
		if m != nil {
			w.rt.Guard(m.scope, "Options", func() { wanted[m] = w.standingOf(m, record) })
		}
	}
	var changed []*member
	before := map[*member]standing{}
	for m := range w.systems.all {
		if _, ok := wanted[m]; ok {
			changed, before[m] = append(changed, m), standing{m.settings, m.given, m.first}
		}
	}
	if err := w.resettleAll(changed, wanted); err != nil {
		_ = w.resettleAll(changed, before) // these have held so far
		return err
	}
	for _, m := range changed {
		w.rt.Guard(m.scope, "Query", func() { m.requery(m.system.Query()) })
	}
	return nil
}

func (m *member) firstSettings() *firstSettings {
	return cmp.Or(m.first, &firstSettings{m.given, m.settings})
}

// standingOf returns the standing that a record describes. What differs from the system's
// own options counts as given, so that a later Reconfigure keeps it.
func (w *World) standingOf(m *member, record bridge.Reconfigured) standing {
	if m.first != nil && reflect.DeepEqual(w.describe(m), record) {
		return standing{m.settings, m.given, m.first}
	}
	first := m.firstSettings()
	own, given := settingsOf(m.system, first.given), first.given
	known := slices.Concat(own.After, own.Before, m.After, m.Before)
	restore := func(names, types []string, own []schedule.Ref, given *[]schedule.Ref) (refs []schedule.Ref) {
		for _, name := range names {
			refs = append(refs, schedule.Ref{Name: name})
		}
		for _, name := range types {
			ref := schedule.Ref{TypeName: name}
			if i := slices.IndexFunc(known, func(ref schedule.Ref) bool { return typeName(ref) == name }); i >= 0 {
				ref = known[i]
			}
			refs = append(refs, ref)
		}
		*given = withRefs(*given, slices.DeleteFunc(slices.Clone(refs), func(ref schedule.Ref) bool { return slices.Contains(own, ref) })...)
		return refs
	}
	s := own
	s.Name, s.Priority, s.unpausable = record.Name, record.Priority, record.Unpausable
	s.After, s.Before = restore(record.After, record.AfterTypes, own.After, &given.After), restore(record.Before, record.BeforeTypes, own.Before, &given.Before)
	if s.Name != own.Name {
		Named(s.Name)(&given)
	}
	if s.Priority != own.Priority {
		Priority(s.Priority)(&given)
	}
	given.unpausable = given.unpausable || s.unpausable && !own.unpausable
	return standing{s, given, first}
}

// resettleAll gives members their standings at once, so that two may swap names or places.
// After an error, it must be called again.
func (w *World) resettleAll(members []*member, standings map[*member]standing) error {
	for _, m := range members {
		if w.systems.byName[m.Name] == m {
			w.systems.withdraw(m)
		}
	}
	for _, m := range members {
		s := standings[m]
		m.settings, m.given, m.first, m.scope.Name = s.settings, s.given, s.first, s.settings.Name
	}
	for _, m := range members {
		if err := w.systems.enter(m); err != nil {
			return fmt.Errorf("system %q: %w", m.Name, err)
		}
	}
	return nil
}
