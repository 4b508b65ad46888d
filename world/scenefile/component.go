package scenefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// MarshalComponent returns e's component of type t, which need not be registered, as one line
// of standard JSON in the forms of a scene file. A reference is the entity's name or, if it has
// none, its ID, such as "12v3".
//
// Unlike [Write] it gives the fields that have their default too. It leaves out those that JSON
// cannot hold, such as a func or an unexported field, since [UnmarshalComponent] keeps them. In a
// slice, array or map they would be lost, and are an [Error]; so is a component that e lacks.
func MarshalComponent(w *world.World, e entity.Entity, t entity.Type) ([]byte, error) {
	c := newComponentEdit("MarshalComponent", w, e, t)
	if stored := e.Get(t); !store.Entity(e).In(c.store) {
		c.fail(nowhere, c.name, errNotHere)
	} else if stored == nil {
		c.fail(nowhere, c.name, errors.New("the entity has no such component"))
	} else {
		out := jsonvalue.Encoder{Name: c.nameOf}
		fault := out.EncodeWhole(c.name, reflect.ValueOf(stored).Elem())
		if fault == nil {
			return out.Bytes, nil
		}
		c.fail(nowhere, fault.Field, fault.Err)
	}
	return nil, c.err()
}

// UnmarshalComponent reads JSON, in the forms of a scene file, over e's component of type t, so an
// object changes only the fields that it names. That is in place, and runs no hook. If e has no
// such component, it gets one: the text over [entity.Store.Default].
//
// What would be a warning in a file, such as an unknown field, is an error here. Each is an
// [Error], and then nothing has changed. A change behind a pointer goes to a copy of what that
// points at, which other entities may share.
func UnmarshalComponent(w *world.World, e entity.Entity, t entity.Type, data []byte) error {
	c := newComponentEdit("UnmarshalComponent", w, e, t)
	if !e.Alive() || !store.Entity(e).In(c.store) {
		c.fail(nowhere, c.name, errNotHere)
		return c.err()
	}
	has := slices.Contains(e.Types(), t) // Get also finds one that a hook is seeing off
	var value reflect.Value
	if has {
		value = clone.Shallow(reflect.ValueOf(e.Get(t)).Elem())
	} else {
		value = clone.Shallow(reflect.ValueOf(w.Store().Default(t)))
	}
	if c.decode(data, value); len(c.errors) > 0 {
		return c.err()
	}
	if has {
		reflect.ValueOf(e.Get(t)).Elem().Set(value)
	} else {
		e.Add(value.Interface())
	}
	return nil
}

var errNotHere = fmt.Errorf("%w, or is of another world", entity.ErrDead)

// componentEdit is one call of MarshalComponent or UnmarshalComponent.
type componentEdit struct {
	report
	store *store.Store
	name  string               // of the component
	names *spelling.Index[int] // of entities, made on first need
}

func newComponentEdit(op string, w *world.World, e entity.Entity, t entity.Type) *componentEdit {
	if t == (entity.Type{}) {
		panic("scenefile: " + op + " got the zero Type; take one from TypeOf, Entity.Types or Store.TypeNamed")
	}
	store.CheckType(op, store.Type(t).Go())
	return &componentEdit{
		report: report{settings: settings{strict: true}, entity: cmp.Or(e.Name(), e.ID().String())},
		store:  bridge.Of(w).Store(), name: cmp.Or(w.Store().NameOf(t), t.String()),
	}
}

func (c *componentEdit) decode(data []byte, v reflect.Value) {
	if entry := c.store.Components().Of(v.Type()); entry != nil && entry.Expand != nil {
		c.fail(nowhere, c.name, errors.New("a shorthand is no component; give the entity those that it stands for"))
		return
	}
	if len(bytes.TrimSpace(data)) == 0 {
		c.fail(nowhere, c.name, errors.New("the text is empty; {} changes no field, and null gives a missing component its default"))
		return
	}
	var doc jsonc.Document
	n, err := &doc.Outline, doc.Read(bytes.NewReader(data))
	if c.text = doc.Text; err == nil {
		n, err = doc.Open(n)
	}
	if fault, ok := errors.AsType[*jsonc.Error](err); ok {
		c.fail(fault.Offset, c.name, err)
	} else if err != nil {
		c.fail(nowhere, c.name, err)
	} else {
		decoder := jsonvalue.Decoder{Resolve: c.resolve, Fail: c.fail, Warn: c.warn, Shared: true}
		decoder.Decode(c.name, n, v)
	}
}

// nameOf returns the text that resolve turns back into id, or "" if that entity is gone.
func (c *componentEdit) nameOf(id entity.ID) string {
	switch e := c.store.Lookup(uint64(id)); {
	case !e.Alive():
		return ""
	case e.Name() == "" || c.withID(e.Name()).Alive():
		return id.String()
	default:
		return e.Name()
	}
}

// withID returns the entity whose ID is written as text, or the zero Entity.
func (c *componentEdit) withID(text string) store.Entity {
	slot, gen, _ := strings.Cut(text, "v")
	low, _ := strconv.ParseUint(slot, 10, 32)
	high, _ := strconv.ParseUint(gen, 10, 32)
	if id := high<<32 | low; store.FormatID(id) == text {
		return c.store.Lookup(id)
	}
	return store.Entity{}
}

func (c *componentEdit) resolve(text string) (entity.ID, error) {
	for _, e := range []store.Entity{c.withID(text), c.store.Find(text)} {
		if e.Alive() {
			return entity.ID(e.ID()), nil
		}
	}
	if c.names == nil {
		c.names = namesInWorld(c.store)
	}
	if fits := c.names.Fits(text); len(fits) == 1 {
		return entity.ID(c.store.Find(fits[0]).ID()), nil
	}
	return 0, fmt.Errorf("unknown entity %s%s", spelling.Quote(text), c.hint(text, c.names))
}
