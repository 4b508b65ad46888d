package memento

import (
	"bytes"
	"encoding"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/fields"
)

// methods are those by which a save writes and reads a struct. Where they fail, its fields stand in.
type methods struct {
	fields.Marshaller
	// copies says that only they can copy it. Otherwise they serve to hash and compare it.
	copies bool
}

// methodsOf returns nil for a struct whose fields say all, such as a rand.PCG.
func methodsOf(t reflect.Type) *methods {
	m, ok := fields.MarshallerOf(t)
	if !ok {
		return nil
	}
	switch t.PkgPath() {
	case "time", "math/big", "net/netip": // One value has several forms, and what they point at never changes.
		return &methods{m, false}
	}
	if hidesPointers(t) {
		return &methods{m, true}
	}
	return nil
}

// marshal returns the form of the value, in room if it can.
func (p *Plan) marshal(room []byte, at address) (form []byte, ok bool) {
	defer func() { ok = recover() == nil && ok }() // such as a zero value that was never meant to be saved
	var err error
	v := reflect.NewAt(p.typ, at).Interface()
	if appender, can := v.(encoding.BinaryAppender); can && !p.methods.copies {
		form, err = appender.AppendBinary(room[:0])
	} else {
		form, err = p.methods.Write(v)
	}
	return form, err == nil
}

// remade returns a new value as a save and a load would make it, or else at.
func (p *Plan) remade(at address) (made address) {
	defer func() {
		if recover() != nil {
			made = at
		}
	}()
	fresh := reflect.New(p.typ)
	if form, ok := p.marshal(nil, at); !ok || p.methods.Read(fresh.Interface(), bytes.Clone(form)) != nil {
		return at
	}
	return fresh.UnsafePointer()
}

// sameForm reports whether two values marshal alike, and whether either marshals at all.
func (p *Plan) sameForm(a, b address) (same, known bool) {
	x, okX := p.marshal(nil, a)
	y, okY := p.marshal(nil, b)
	return okX && okY && bytes.Equal(x, y), okX || okY
}
