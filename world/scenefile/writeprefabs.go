package scenefile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/store"
)

// nameOf returns what a reference to id is written as, or "" if there is no such entity.
func (w *writer) nameOf(id entity.ID) string {
	name := w.keys[id]
	if name == "" && w.excerpt != nil {
		w.excerpt.Outside(w.store.Lookup(uint64(id)))
	}
	_, clashes := w.members[name]
	clashes = clashes && name != rootPath // there the entity wins
	if i, ok := jsonvalue.IndexOf(id); ok && i < len(w.paths) {
		name = w.paths[i]
		clashes = name == rootPath && w.isKey[name]
	}
	if clashes {
		w.fail(nowhere, "", fmt.Errorf("%s would mean both an entity and a member of the prefab; rename one", spelling.Quote(name)))
	}
	return name
}

// writePrefabs writes those of [WithPrefabs].
func (w *writer) writePrefabs() {
	if w.prefabsToWrite == nil || len(*w.prefabsToWrite) == 0 {
		return
	}
	w.isKey = make(map[string]bool, len(w.keys))
	for _, key := range w.keys {
		w.isKey[key] = true
	}
	w.key(1, "prefabs")
	w.put("{")
	for _, name := range slices.Sorted(maps.Keys(*w.prefabsToWrite)) {
		var members []store.Member
		err := jsonvalue.Try("taking it apart", func() error {
			members = store.Members((*w.prefabsToWrite)[name], func(i int) uint64 { return uint64(jsonvalue.Placeholder(i)) })
			return nil
		})
		if name == "" {
			err = errors.New("the name of a prefab is empty")
		}
		if w.prefab = name; err != nil {
			w.fail(nowhere, "", err)
		} else if w.listPaths(name, members) {
			w.key(2, name)
			w.writeMember(2, name, members, 0)
		}
	}
	w.prefab, w.members, w.paths = "", nil, nil
	w.end(1)
}

// listPaths gives each member its path, and a label such as "#1" if it has none. It reports
// whether a file can hold them.
func (w *writer) listPaths(name string, members []store.Member) bool {
	w.members, w.paths = map[string]int{rootPath: 0}, make([]string, len(members))
	w.paths[0] = rootPath
	for at, m := range members {
		prefix, number := w.paths[at]+"/", 0
		if at == 0 {
			prefix = ""
		}
		for _, i := range m.Children {
			w.members[prefix+members[i].Label] = i
		}
		delete(w.members, prefix)
		for _, i := range m.Children {
			for taken := members[i].Label == ""; taken; taken = w.isTaken(prefix + members[i].Label) {
				number++
				members[i].Label = "#" + strconv.Itoa(number)
			}
			w.paths[i] = prefix + members[i].Label
			if w.members[w.paths[i]] = i; len(name)+1+len(w.paths[i]) > maxPath {
				w.fail(nowhere, "children", errLongPath)
				return false
			}
		}
	}
	return true
}

// isTaken reports whether a path is that of a member, or the key of an entity.
func (w *writer) isTaken(path string) bool {
	_, taken := w.members[path]
	return taken || w.isKey[path]
}

func (w *writer) writeMember(depth int, prefab string, members []store.Member, at int) {
	m := members[at]
	if at > 0 {
		w.prefab = prefab + "/" + w.paths[at]
	}
	w.put("{")
	if m.Parent.Alive() {
		if !m.Parent.In(w.store) {
			w.fail(nowhere, "parent", errors.New("it is in another world"))
		}
		w.key(depth+1, "parent")
		w.quote(w.keys[entity.ID(m.Parent.ID())], "parent")
	}
	if m.Inactive {
		w.key(depth+1, "active")
		w.put("false")
	}
	w.writeTags(depth+1, m.Tags)
	w.writeComponents(depth+1, m.Components)
	var targets []target
	for i, id := range m.Targets {
		targets = append(targets, target{entity.ID(id), m.Pairs[i]})
	}
	w.writeRelations(depth+1, targets)
	if len(m.Children) > 0 {
		w.key(depth+1, "children")
		w.put("{")
		for _, i := range m.Children {
			w.key(depth+2, members[i].Label)
			w.writeMember(depth+2, prefab, members, i)
		}
		w.end(depth + 1)
	}
	w.end(depth)
}
