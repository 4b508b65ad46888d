package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/stock"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/registry"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// Write writes every entity of w as a scene file. Loading that into a world with the
// same registrations, and writing again, gives the same text.
//
// It leaves out what is transient, and fields that have their registered default. What
// a file cannot hold, such as an unregistered component, is an [Error] that names it,
// and then nothing is written. Call it on the world's goroutine.
func Write(w *world.World, dst io.Writer, opts ...Option) error {
	out := &writer{report: report{settings: settingsOf(dst, opts)}, store: bridge.Of(w).Store()}
	out.Name = out.nameOf
	out.excerpt, _ = dst.(*bridge.Excerpt)
	out.world()
	if out.entity = ""; len(out.errors) == 0 {
		if err := out.flush(dst); err != nil {
			out.fail(nowhere, "", err)
		}
	}
	return out.err()
}

// writer is one call of Write.
type writer struct {
	report
	jsonvalue.Encoder
	store        *store.Store
	excerpt      *bridge.Excerpt                // nil unless the inspector is asking
	keys         map[entity.ID]string           // what the file calls each entity
	isKey        map[string]bool                // if there are prefabs to write
	pairs        map[store.Entity][]store.Pair  // by their sources
	sourceOrders map[store.Entity][]sourceNames // by their targets
	members      map[string]int                 // of the prefab that is being written, by their paths
	paths        []string                       // and the other way round
}

// flush writes the text, unless Load would refuse it.
func (w *writer) flush(dst io.Writer) error {
	if len(w.Bytes) > jsonc.MaxBytes {
		return jsonc.ErrTooLarge
	}
	if err := jsonc.Scan(w.Bytes); err != nil {
		return err
	}
	_, err := dst.Write(w.Bytes)
	return err
}

func (w *writer) put(text string) { w.Bytes = append(w.Bytes, text...) }

func (w *writer) quote(text, field string) {
	if !utf8.ValidString(text) {
		w.fail(nowhere, field, fmt.Errorf("%.40q is not UTF-8", text))
	}
	w.Bytes = jsonc.AppendString(w.Bytes, text)
}

// key starts a member of the open object on a new line.
func (w *writer) key(depth int, name string) {
	if w.Bytes[len(w.Bytes)-1] != '{' {
		w.put(",")
	}
	w.newLine(depth)
	w.quote(name, "")
	w.put(": ")
}

// end closes the object whose key was written at depth.
func (w *writer) end(depth int) {
	if w.Bytes[len(w.Bytes)-1] != '{' {
		w.newLine(depth)
	}
	w.put("}")
}

func (w *writer) newLine(depth int) {
	w.put("\n")
	for range depth {
		w.put("  ")
	}
}

// texts writes an array of strings.
func (w *writer) texts(list []string, field string) {
	w.put("[")
	for i, text := range list {
		if i > 0 {
			w.put(", ")
		}
		w.quote(text, field)
	}
	w.put("]")
}

func (w *writer) world() {
	list := w.order()
	w.keys = make(map[entity.ID]string, len(list))
	number := 0
	for _, e := range list {
		key := e.Name()
		for taken := key == ""; taken; taken = w.store.Find(key).Alive() {
			number++
			key = "#" + strconv.Itoa(number)
		}
		w.keys[e.ID()] = key
	}
	w.put("{")
	if w.sceneName != "" {
		w.key(1, "name")
		w.quote(w.sceneName, "name")
	}
	w.writePrefabs()
	w.sortPairs(list)
	w.key(1, "entities")
	w.put("{")
	for _, e := range list {
		if !w.full() {
			w.writeEntity(e)
		}
	}
	w.end(1)
	w.end(0)
	w.put("\n")
}

// order lists the entities in a way that loading does not change. Slots are handed
// out by kind, so only among roots with the same components does their order last.
// Each entity is followed by its children.
func (w *writer) order() []entity.Entity {
	if w.excerpt != nil && w.excerpt.Root.Alive() {
		return families([]entity.Entity{entity.Entity(w.excerpt.Root)}, 1)
	}
	all := w.store.Entities()
	kinds := map[string][]entity.Entity{}
	var names []string
	for _, e := range all {
		if e.Parent().Alive() {
			continue
		}
		kind := w.kindOf(e)
		if kinds[kind] == nil {
			names = append(names, kind)
		}
		kinds[kind] = append(kinds[kind], entity.Entity(e))
	}
	slices.Sort(names)
	var roots []entity.Entity
	for _, name := range names {
		roots = append(roots, kinds[name]...)
	}
	return families(roots, len(all))
}

// families lists each of stack, which it uses up, and then its descendants.
func families(stack []entity.Entity, room int) []entity.Entity {
	list := make([]entity.Entity, 0, room)
	for slices.Reverse(stack); len(stack) > 0; {
		last := len(stack) - 1
		list = append(list, stack[last])
		stack = slices.AppendSeq(stack[:last], stack[last].Children())
		slices.Reverse(stack[last:])
	}
	return list
}

// kindOf joins the names of the components of e that go into a file.
func (w *writer) kindOf(e store.Entity) string {
	var names []string
	for _, column := range e.Columns() {
		if entry := w.store.Components().Of(column.Type().Go()); entry != nil && !entry.Transient {
			names = append(names, entry.Name)
		}
	}
	slices.Sort(names)
	return strings.Join(append(names, ""), "\x00")
}

func (w *writer) writeEntity(e entity.Entity) {
	w.entity = cmp.Or(e.Name(), e.ID().String())
	w.key(2, w.keys[e.ID()])
	w.put("{")
	if e.Name() == "" {
		w.key(3, "unnamed")
		w.put("true")
	}
	if parent := e.Parent(); w.keys[parent.ID()] != "" {
		w.key(3, "parent")
		w.quote(w.keys[parent.ID()], "parent")
	}
	if !e.Active() {
		w.key(3, "active")
		w.put("false")
	}
	w.writeTags(3, e.Tags())
	var values []reflect.Value
	for _, column := range store.Entity(e).Columns() {
		values = append(values, store.Entity(e).Value(column))
	}
	w.writeComponents(3, values)
	var targets []target
	for _, p := range w.pairs[store.Entity(e)] {
		targets = append(targets, target{entity.ID(p.Target.ID()), p.Value})
	}
	w.writeRelations(3, targets)
	w.writeSourceOrder(3, w.sourceOrders[store.Entity(e)])
	w.end(2)
}

func (w *writer) writeTags(depth int, tags []string) {
	if len(tags) == 0 {
		return
	}
	if len(tags) > maxTags {
		w.fail(nowhere, "tags", errTooManyTags)
	}
	w.key(depth, "tags")
	w.texts(tags, "tags")
}

func (w *writer) writeComponents(depth int, values []reflect.Value) {
	var list []component
	for _, v := range values {
		if entry := w.store.Components().Of(v.Type()); entry == nil {
			w.unregistered("component", "", v.Type())
		} else if !entry.Transient {
			list = append(list, component{entry: entry, value: v})
		}
	}
	if len(list) == 0 {
		return
	}
	slices.SortFunc(list, func(a, b component) int { return cmp.Compare(a.entry.Name, b.entry.Name) })
	w.key(depth, "components")
	w.put("{")
	for _, c := range list {
		before := len(w.Bytes)
		if w.key(depth+1, c.entry.Name); !w.writeValue(c.entry, c.value) {
			w.Bytes = w.Bytes[:before]
		}
	}
	w.end(depth)
}

// writeValue reports whether it wrote one.
func (w *writer) writeValue(entry *registry.Entry, v reflect.Value) bool {
	start := len(w.Bytes)
	if entry.Expand != nil {
		w.refuse(entry.Name, errors.New("a shorthand would load as other components; give the entity those"))
		return false
	}
	err := w.Encode(entry.Name, v, entry.Value)
	if err == nil {
		return true
	}
	w.Bytes = w.Bytes[:start]
	if w.excerpt != nil && w.EncodeWhole(entry.Name, v) == nil {
		w.excerpt.LeaveOut("a part of "+err.Field, err.Err.Error())
		return true
	}
	w.Bytes = w.Bytes[:start]
	if w.excerpt != nil {
		w.excerpt.LeaveOut(entry.Name, err.Error())
	} else {
		w.fail(nowhere, err.Field, err.Err)
	}
	return false
}

// refuse is fail for what an excerpt can do without.
func (w *writer) refuse(field string, err error) {
	if w.excerpt != nil {
		w.excerpt.LeaveOut(field, err.Error())
	} else {
		w.fail(nowhere, field, err)
	}
}

func (w *writer) unregistered(kind, field string, t reflect.Type) {
	if w.excerpt != nil {
		w.excerpt.LeaveOut(t.String(), "it is not registered; "+stock.Unregistered(t))
	} else {
		w.fail(nowhere, field, fmt.Errorf("the %s %v is not registered; %s", kind, t, stock.Unregistered(t)))
	}
}
