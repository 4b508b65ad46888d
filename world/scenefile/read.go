package scenefile

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
)

var (
	fileKeys = keysOf("name", "entities", "prefabs", "clearColor",
		"gameTitle", "sceneTitle", "guide", "worldEntity", "components", "systems", "config")
	entityKeys = keysOf("components", "tags", "parent", "prefab", "active", "unnamed", "children", "relations", "sourceOrder")
)

func keysOf(keys ...string) *spelling.Index[string] {
	index := &spelling.Index[string]{}
	for _, key := range keys {
		index.Add(key, key)
	}
	index.Fits("") // from here on it is only read, so goroutines may share it
	return index
}

// members yields the members of an object with their names. Null has none.
func (l *loader) members(n *hujson.Value, field string) iter.Seq2[string, *hujson.ObjectMember] {
	return func(yield func(string, *hujson.ObjectMember) bool) {
		if n == nil || jsonc.IsNull(n) {
			return
		}
		object, ok := n.Value.(*hujson.Object)
		if !ok {
			l.fail(n.StartOffset, field, jsonvalue.Expected("an object", n))
			return
		}
		for i := range object.Members {
			m := &object.Members[i]
			if name, _ := jsonc.String(&m.Name); l.full() || !yield(name, m) {
				return
			}
		}
	}
}

// stringOf returns the text of n, or "" if it is absent or null.
func (l *loader) stringOf(n *hujson.Value, field string) string {
	if n == nil || jsonc.IsNull(n) {
		return ""
	}
	text, ok := jsonc.String(n)
	if !ok {
		l.fail(n.StartOffset, field, jsonvalue.Expected("a string", n))
	}
	return text
}

// readFile reads the top level, and lists the entities and prefabs.
func (l *loader) readFile(root *hujson.Value) {
	if root.Value.Kind() != '{' {
		l.fail(root.StartOffset, "", jsonvalue.Expected(`an object with "entities"`, root))
		return
	}
	values := map[string]*hujson.Value{}
	for name, m := range l.members(root, "") {
		key, known := fileKeys.Find(name)
		if !known {
			key = name
			l.warn(m.Name.StartOffset, "", fmt.Errorf("unknown key %s%s", spelling.Quote(name), spelling.Hint(name, fileKeys)))
		}
		if values[key] != nil {
			l.fail(m.Name.StartOffset, "", fmt.Errorf("duplicate key %s", spelling.Quote(name)))
		}
		if values[key] = &m.Value; key != "entities" { // those are opened one by one
			values[key] = l.open(&m.Value)
		}
		if !slices.Contains([]string{"name", "entities", "prefabs", "clearColor"}, key) {
			l.result.Extra[key] = jsonc.Standard(values[key])
		}
	}
	l.result.Name = l.stringOf(values["name"], "name")
	l.prefabs = l.list(values["prefabs"], "prefabs", &l.prefabNames)
	l.entities = l.list(values["entities"], "entities", &l.result.names)
	if color := values["clearColor"]; color != nil && !jsonc.IsNull(color) {
		l.readClearColor(color)
	}
}

func (l *loader) list(n *hujson.Value, field string, names *spelling.Index[int]) []*record {
	var list []*record
	if n != nil {
		if object, ok := n.Value.(*hujson.Object); ok {
			list, *names = make([]*record, 0, len(object.Members)+1), spelling.Sized[int](len(object.Members))
		}
	}
	for name, m := range l.members(n, field) {
		rec := l.enrol(&record{name: name, isPrefab: field == "prefabs", offset: m.Name.StartOffset, body: &m.Value})
		l.enter(rec)
		if name == "" {
			l.fail(rec.offset, field, errors.New("a name is empty"))
		} else if !names.Add(name, len(list)) {
			l.fail(rec.offset, "", fmt.Errorf("duplicate name: %w earlier in this file", entity.ErrNameTaken))
		}
		list = append(list, rec)
	}
	l.enter(&record{})
	return list
}

// enrol gives a new record its placeholder.
func (l *loader) enrol(rec *record) *record {
	rec.index, l.records = len(l.records), append(l.records, rec)
	if rec.top == nil {
		rec.top = rec
	}
	return rec
}

// enter says what the next errors are in.
func (l *loader) enter(rec *record) {
	l.entity, l.prefab = rec.name, ""
	if rec.isPrefab {
		l.entity, l.prefab = "", rec.name
	}
}

// readClearColor adds an entity for the colour, if there is a component to hold it.
func (l *loader) readClearColor(color *hujson.Value) {
	if l.store.Components().Named("ClearColor") == nil {
		l.result.Extra["clearColor"] = jsonc.Standard(color)
		l.warn(color.StartOffset, "clearColor", errors.New(`not used, since no component is registered as "ClearColor"`))
		return
	}
	body, at := *color, color.StartOffset
	for _, key := range []string{"color", "ClearColor", "components"} {
		member := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(key), StartOffset: at}, Value: body}
		body = hujson.Value{Value: &hujson.Object{Members: []hujson.ObjectMember{member}}, StartOffset: at, EndOffset: at}
	}
	l.entities = append(l.entities, l.enrol(&record{offset: at, body: &body}))
}

// body is the keys of an entity or a prefab. Those it lacks are nil.
type body struct {
	components, tags, parent, prefab, active, unnamed *hujson.Value
	children, relations, sourceOrder                  *hujson.Value
}

func (l *loader) readBody(n *hujson.Value) (b body) {
	for name, m := range l.members(n, "") {
		var place **hujson.Value
		key, _ := entityKeys.Find(name)
		if form := lacksForm(key, &m.Value); form != "" {
			l.warn(m.Name.StartOffset, "", fmt.Errorf("the key %s is not used, since it is not %s", spelling.Quote(name), form))
			continue
		}
		switch key {
		case "children":
			place = &b.children
		case "relations":
			place = &b.relations
		case "sourceOrder":
			place = &b.sourceOrder
		case "components":
			place = &b.components
		case "tags":
			place = &b.tags
		case "parent":
			place = &b.parent
		case "prefab":
			place = &b.prefab
		case "active":
			place = &b.active
		case "unnamed":
			place = &b.unnamed
		default:
			hint := ` (a component goes inside "components")`
			if _, ok := l.componentNames.Find(name); !ok {
				hint = spelling.Hint(name, entityKeys)
			}
			l.warn(m.Name.StartOffset, "", fmt.Errorf("unknown key %s%s", spelling.Quote(name), hint))
			continue
		}
		if *place != nil {
			l.fail(m.Name.StartOffset, "", fmt.Errorf("duplicate key %q", name))
		}
		*place = &m.Value
	}
	return b
}

// lacksForm says what the value of a key should be, if it is something else. That is no
// error for the keys here, since a file may be older than they are and have its own use for them.
func lacksForm(key string, n *hujson.Value) string {
	object, isObject := n.Value.(*hujson.Object)
	notBody := func(m hujson.ObjectMember) bool { return m.Value.Value.Kind() != '{' && !jsonc.IsNull(&m.Value) }
	switch {
	case jsonc.IsNull(n):
	case key == "children" && (!isObject || slices.ContainsFunc(object.Members, notBody)):
		return `an object of entities by label, such as {"turret": {"components": {}}}`
	case key == "relations" && !isObject:
		return `an object of targets by relation, such as {"Likes": ["Bob"]}`
	case key == "sourceOrder" && !isObject:
		return `an object of sources by relation, such as {"Likes": ["Ann", "Bob"]}`
	}
	return ""
}

// flag returns the truth of n, or otherwise if it is absent or null.
func (l *loader) flag(n *hujson.Value, field string, otherwise bool) bool {
	if n == nil || jsonc.IsNull(n) {
		return otherwise
	}
	if kind := n.Value.Kind(); kind != 't' && kind != 'f' {
		l.fail(n.StartOffset, field, jsonvalue.Expected("true or false", n))
	}
	return n.Value.Kind() == 't'
}

func (l *loader) readTags(rec *record, n *hujson.Value) {
	if n == nil || jsonc.IsNull(n) {
		return
	}
	array, ok := n.Value.(*hujson.Array)
	if !ok {
		l.fail(n.StartOffset, "tags", jsonvalue.Expected("an array of strings", n))
		return
	}
	for i := range array.Elements {
		element := &array.Elements[i]
		if tag, ok := jsonc.String(element); ok {
			l.addTag(rec, tag, n.StartOffset)
		} else {
			l.fail(element.StartOffset, fmt.Sprintf("tags[%d]", i), jsonvalue.Expected("a string", element))
		}
	}
}

// open returns a value of the outline in full, or as it is if it cannot be parsed.
func (l *loader) open(n *hujson.Value) *hujson.Value {
	if l.full() {
		return n
	}
	full, err := l.doc.Open(n)
	if err != nil {
		l.failText(err)
		return n
	}
	return full
}

// failText makes it the only error that the text cannot be read or parsed, and names
// the entity and the field that were open there.
func (l *loader) failText(cause error) {
	l.errors = nil
	l.enter(&record{})
	defer func() { l.stopped = true }()
	err, ok := errors.AsType[*jsonc.Error](cause)
	if !ok {
		l.fail(nowhere, "", cause)
		return
	}
	keys := jsonc.KeysAt(l.text, err.Offset)
	if len(keys) >= 2 {
		if key, _ := fileKeys.Find(keys[0]); key == "entities" || key == "prefabs" {
			l.enter(&record{name: keys[1], isPrefab: key == "prefabs"})
			keys = keys[2:]
		}
		if len(keys) >= 2 && keys[0] == "components" {
			keys = keys[1:]
		}
	}
	l.fail(err.Offset, fmt.Sprintf("%.200s", strings.Join(keys, ".")), err)
}
