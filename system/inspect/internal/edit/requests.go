package edit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strings"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
)

func (ed *editor) writeField(r *serve.Request, e store.Entity) (any, error) {
	var body struct {
		Path, Op, Gesture string
		Value             json.RawMessage
		Index             *int
		Key               *string
	}
	if err := r.Decode(&body); err != nil {
		return nil, err
	}
	ref, err := ed.find(e, body.Path)
	if err != nil {
		return nil, err
	}
	var w *field.Write
	verb := cmp.Or(body.Op, "set")
	switch verb {
	case "set":
		w, err = ref.Set(e, body.Value)
	case "insert":
		verb = "insert in"
		w, err = ref.Insert(e, body.Index, body.Key, body.Value)
	case "delete":
		w, err = ref.Delete(e)
	default:
		return nil, serve.FieldErrorf("op", "unknown op %s; use set, insert or delete", spelling.Quote(body.Op))
	}
	var out any
	if err = blame("", err); err == nil {
		out, err = ed.edit(fmt.Sprintf("%s %s of %s", verb, field.Short(ref.Path), called(e)), body.Gesture, "", e, write{Write: w})
	}
	if refusal, ok := errors.AsType[*serve.Error](err); ok { // in the client's own spelling
		refusal.Field = body.Path + strings.TrimPrefix(refusal.Field, ref.Path)
	}
	return out, err
}

// request is one change to an entity, but for its values.
type request struct {
	Name, Parent, AddTag, RemoveTag, Add, Remove, Relate, Unrelate *string

	Active *bool
	Target string
}

// reading is a request as an action.
type reading struct {
	member, label string
	action        action
	err           error
}

func (ed *editor) change(r *serve.Request, e store.Entity) (any, error) {
	var body request
	if err := r.Decode(&body); err != nil {
		return nil, err
	}
	asked := ed.read(body, e)
	if len(asked) != 1 {
		return nil, serve.Errorf(http.StatusBadRequest, "give one of name, active, parent, addTag, removeTag, add, remove, relate and unrelate")
	}
	if asked[0].err != nil {
		return nil, blame(asked[0].member, asked[0].err)
	}
	return ed.edit(asked[0].label, "", asked[0].member, e, asked[0].action)
}

func (ed *editor) read(body request, e store.Entity) (asked []reading) {
	who := called(e)
	given := func(text *string, read func(text string) reading) {
		if text != nil {
			asked = append(asked, read(*text))
		}
	}
	if body.Active != nil {
		verb := map[bool]string{true: "activate ", false: "deactivate "}[*body.Active]
		asked = append(asked, reading{"active", verb + who, activate(*body.Active), nil})
	}
	given(body.Name, func(name string) reading { return reading{"name", "rename " + who, rename(name), nil} })
	given(body.Parent, func(text string) reading {
		parent, err := ed.optional(text)
		return reading{"parent", "reparent " + who, &move{to: place{parent: parent.Life()}}, err}
	})
	given(body.AddTag, func(name string) reading {
		r := reading{"addTag", "add #" + field.Short(name) + " to " + who, tag(name, true), nil}
		if name == "" {
			r.err = errors.New("the tag is empty")
		}
		return r
	})
	given(body.RemoveTag, func(name string) reading {
		r := reading{"removeTag", "remove #" + field.Short(name) + " from " + who, tag(name, false), nil}
		if !e.HasTag(name) {
			r.err = fmt.Errorf("%s has no tag %s", who, spelling.Quote(name))
		}
		return r
	})
	given(body.Add, func(name string) reading {
		v, err := ed.defaultOf(name)
		if err != nil {
			return reading{member: "add", err: err}
		}
		return reading{"add", "add " + field.NameOf(ed.store, v.Type()) + " to " + who, toggle{v.Type(), v}, nil}
	})
	given(body.Remove, func(name string) reading {
		v, err := ed.defaultOf(name)
		if err != nil {
			return reading{member: "remove", err: err}
		}
		return reading{"remove", "remove " + field.NameOf(ed.store, v.Type()) + " from " + who, toggle{typ: v.Type()}, nil}
	})
	given(body.Relate, func(name string) reading { return ed.readPair("relate", name, body.Target, e) })
	given(body.Unrelate, func(name string) reading { return ed.readPair("unrelate", name, body.Target, e) })
	return asked
}

func (ed *editor) readPair(verb, relation, targetName string, e store.Entity) reading {
	v, err := ed.defaultOf(relation)
	if err != nil {
		return reading{member: verb, err: err}
	}
	target, err := field.Entity(ed.store, targetName)
	if err != nil {
		return reading{member: "target", err: err}
	}
	a := &tie{typ: v.Type(), end: target.Life()}
	if verb == "relate" {
		a = &tie{typ: v.Type(), make: target.Life(), value: v}
	}
	return reading{verb, fmt.Sprintf("%s %s and %s by %s", verb, called(e), called(target), field.NameOf(ed.store, v.Type())), a, nil}
}

// optional returns the entity that text names, or the zero Entity for "".
func (ed *editor) optional(text string) (store.Entity, error) {
	if text == "" {
		return store.Entity{}, nil
	}
	return field.Entity(ed.store, text)
}

// defaultOf returns a new value of the named type: its registered default, or else zero.
func (ed *editor) defaultOf(name string) (reflect.Value, error) {
	t, err := field.CatalogOf(ed.store, field.Types(ed.store)).Find(name)
	if err != nil {
		return reflect.Value{}, err
	}
	if entry := ed.store.Components().Of(t); entry != nil {
		return entry.New(), nil
	}
	return reflect.New(t).Elem(), nil
}

func (ed *editor) spawn(r *serve.Request) (any, error) {
	var body struct {
		Name, Parent string
		Components   []string
	}
	if err := r.Decode(&body); err != nil {
		return nil, err
	}
	if ed.store.Find(body.Name).Alive() {
		return nil, blame("name", errNameTaken(body.Name))
	}
	parent, err := ed.optional(body.Parent)
	if err != nil {
		return nil, blame("parent", err)
	}
	var parts []any
	for _, name := range body.Components {
		v, err := ed.defaultOf(name)
		if err != nil {
			return nil, blame("components", err)
		}
		parts = append(parts, v.Interface())
	}
	return ed.edit("spawn "+cmp.Or(field.Short(body.Name), "an entity"), "", "", store.Entity{}, birth(func() (e store.Entity) {
		ed.store.Batch(func() {
			if e = ed.store.Spawn(parts); parent.Alive() {
				e.SetLayer(parent.Layer())
			}
			_, _ = e.SetParent(parent), e.SetName(body.Name) // both have been checked
		})
		return e
	}))
}

func (ed *editor) clone(_ *serve.Request, e store.Entity) (any, error) {
	return ed.edit("clone "+called(e), "", "", e, birth(func() store.Entity { return e.Clone(nil) }))
}

func (ed *editor) destroy(_ *serve.Request, e store.Entity) (any, error) {
	return ed.edit("destroy "+called(e), "", "", e, death{store.Destroyed})
}
