package store

import (
	"fmt"
	"reflect"
)

// bundle is what spawning from a struct of type B needs. The struct is copied to a room on the
// heap, at whose fields a list of parts points, so that no spawn has to box them.
type bundle struct {
	room   address
	parts  []any
	inWord []wordPart
	recipe recipe // unless varies
	varies bool   // a field is a tag, a parent or a prefab, so the types do not say all
	bytes  bool   // the struct holds no pointers, so the room need not be emptied
}

// wordPart is a field of one pointer, which an interface value holds rather than points at.
type wordPart struct {
	part  int
	field *address
}

// SpawnBundle makes an entity whose parts are the fields of *b.
func SpawnBundle[B any](s *Store, b *B) Entity {
	if s.lock != 0 && s.refuses("SpawnBundle") {
		return Entity{}
	}
	bd := s.bundles.find(keyOf((*B)(nil)))
	if bd == nil {
		bd = s.addBundle(new(B))
	}
	*typed[B](bd.room) = *b
	if bd.bytes {
		return s.spawn(&bd.recipe, bd.parts)
	}
	e := s.spawnFromRoom(bd)
	*typed[B](bd.room) = *new(B)
	return e
}

// spawnFromRoom spawns a bundle that holds pointers, and leaves none of them in its parts.
func (s *Store) spawnFromRoom(bd *bundle) Entity {
	for _, p := range bd.inWord {
		*dataOf(&bd.parts[p.part]) = *p.field
	}
	var e Entity
	if bd.varies {
		e = s.Spawn(bd.parts)
	} else {
		e = s.spawn(&bd.recipe, bd.parts)
	}
	for _, p := range bd.inWord {
		*dataOf(&bd.parts[p.part]) = nil
	}
	return e
}

// addBundle makes the bundle of the type that room points at.
func (s *Store) addBundle(room any) *bundle {
	t := reflect.TypeOf(room).Elem()
	s.checkBundle(t)
	bd := &bundle{room: *dataOf(&room), parts: make([]any, t.NumField()), bytes: !holdsPointers(t)}
	for k := range bd.parts {
		f := t.Field(k)
		// A zero value has a nil data word only if it is one pointer, held in the word itself.
		bd.parts[k] = reflect.Zero(f.Type).Interface()
		if data, field := dataOf(&bd.parts[k]), offset(bd.room, f.Offset); *data == nil {
			bd.inWord = append(bd.inWord, wordPart{k, typed[address](field)})
		} else if f.Type.Size() > 0 {
			*data = field
		}
		bd.varies = bd.varies || isNoComponent(f.Type)
	}
	if !bd.varies {
		s.workOut(&bd.recipe, "SpawnBundle", bd.parts)
	}
	s.bundles.insert(keyOf(room), bd)
	return bd
}

// isNoComponent reports whether t is one of the other things that may stand among an entity's parts.
func isNoComponent(t reflect.Type) bool {
	return t == reflect.TypeFor[Tag]() || t == reflect.TypeFor[ChildOf]() || t == reflect.TypeFor[*Prefab]()
}

// checkBundle panics unless t is a struct of parts. Most components are not, so that one
// passed in place of a bundle is not taken apart.
func (s *Store) checkBundle(t reflect.Type) {
	refuse := func(problem string, args ...any) {
		panic(fmt.Sprintf("entity: SpawnBundle got a %v, %s; pass a struct with a field for each component, or use Spawn",
			t, fmt.Sprintf(problem, args...)))
	}
	if t.Kind() != reflect.Struct {
		refuse("which is no struct")
	}
	seen := map[reflect.Type]bool{}
	for f := range t.Fields() {
		if isNoComponent(f.Type) {
			continue
		}
		if s.byType[f.Type] == nil {
			CheckType(fmt.Sprintf("SpawnBundle, in the field %s,", f.Name), f.Type)
		}
		if f.Type.PkgPath() == "" {
			refuse("whose field %s is a plain %v", f.Name, f.Type)
		}
		if seen[f.Type] {
			refuse("which has two fields of the type %v", f.Type)
		}
		seen[f.Type] = true
	}
}
