package jsonvalue

import (
	"reflect"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/refs"
)

// placeholders is the first placeholder. Its generation is 0, which no entity has.
const placeholders = 1 << 31

// Placeholder stands for the i'th entity of a file until that has been spawned.
func Placeholder(i int) entity.ID { return entity.ID(placeholders + uint64(i)) }

// IndexOf returns the i that a placeholder was made from.
func IndexOf(id entity.ID) (i int, ok bool) {
	return int(id - placeholders), id>>31 == 1
}

// Patcher replaces placeholders. It writes nowhere else, so what a value shares
// with others is safe.
type Patcher struct {
	// IDs are those of the file's entities.
	IDs []entity.ID

	seen map[visit]bool
}

type visit struct {
	typ     reflect.Type
	address uintptr
	length  int
}

// Patch replaces the placeholders in v, which must be settable.
func (p *Patcher) Patch(v reflect.Value) {
	p.patch(v, false)
	p.seen = nil
}

// patch reports whether v itself has changed. Below an unexported field it follows
// no pointer, since that may lead anywhere.
func (p *Patcher) patch(v reflect.Value, hidden bool) (changed bool) {
	if !refs.MayHold(v.Type()) {
		return false
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			f := v.Field(i)
			changed = p.patch(clone.Settable(f), hidden || !f.CanSet() && !v.Type().Field(i).Anonymous) || changed
		}
	case reflect.Array, reflect.Slice:
		if v.Kind() == reflect.Array || p.first(v, v.Len()) {
			for i := range v.Len() {
				changed = p.patch(v.Index(i), hidden) || changed
			}
		}
	case reflect.Map:
		if p.first(v, 0) {
			p.table(v, hidden)
		}
	case reflect.Pointer:
		if !hidden && p.first(v, 0) {
			p.patch(v.Elem(), false)
		}
	case reflect.Interface:
		if !v.IsNil() {
			held := clone.Shallow(v.Elem())
			if changed = p.patch(held, hidden); changed {
				v.Set(held)
			}
		}
	default:
		if i, ok := IndexOf(entity.ID(v.Uint())); ok && i < len(p.IDs) {
			v.SetUint(uint64(p.IDs[i]))
			return true
		}
	}
	return changed
}

func (p *Patcher) table(v reflect.Value, hidden bool) {
	var rows [][3]reflect.Value
	for it := v.MapRange(); it.Next(); {
		key, value := clone.Shallow(it.Key()), clone.Shallow(it.Value())
		if newKey, newValue := p.patch(key, hidden), p.patch(value, hidden); newKey || newValue {
			rows = append(rows, [3]reflect.Value{it.Key(), key, value})
		}
	}
	for _, row := range rows {
		v.SetMapIndex(row[0], reflect.Value{})
		v.SetMapIndex(row[1], row[2])
	}
}

// first reports whether v refers to something that has not been met yet.
func (p *Patcher) first(v reflect.Value, length int) bool {
	at := visit{v.Type(), v.Pointer(), length}
	if v.IsNil() || p.seen[at] {
		return false
	}
	if p.seen == nil {
		p.seen = map[visit]bool{}
	}
	p.seen[at] = true
	return true
}
