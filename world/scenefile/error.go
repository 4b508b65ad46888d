package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
)

// Error is one error or warning, with its place. [Load] and [Write] return up to
// twenty of them joined, of which [errors.As] finds the first.
type Error struct {
	// File is the name from [WithFileName], or "".
	File string
	// Line and Column count from 1, and columns count characters. They are 0 where
	// there is no such place, as in Write.
	Line, Column int
	// Entity or Prefab is the name, as the file has it, of what the fault is in.
	Entity, Prefab string
	// Field is the way to the value, such as "parent" or "Route.stops[2].name".
	Field string
	// Err is what is wrong. It may wrap [entity.ErrNameTaken], [entity.ErrCycle], or
	// an error from the reader, a shorthand or a marshalling method.
	Err error

	offset int
}

// Error returns one line, such as
//
//	level1.json:14:9: entity "Hero": unknown component "Helth" (did you mean "Health"?)
func (e *Error) Error() string {
	var b strings.Builder
	b.WriteString(cmp.Or(e.File, "scenefile"))
	if e.Line > 0 {
		fmt.Fprintf(&b, ":%d:%d", e.Line, e.Column)
	}
	if e.Entity != "" {
		b.WriteString(": entity " + spelling.Quote(e.Entity))
	}
	if e.Prefab != "" {
		b.WriteString(": prefab " + spelling.Quote(e.Prefab))
	}
	if e.Field != "" {
		b.WriteString(": " + e.Field)
	}
	fmt.Fprintf(&b, ": %v", e.Err)
	return b.String()
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

const maxErrors = 20

// nowhere is the offset of a fault that has no place in the text.
const nowhere = -1

// report gathers errors and warnings.
type report struct {
	settings
	text             []byte
	entity, prefab   string // what is being read
	errors, warnings []*Error
	stopped          bool           // by an error that makes others meaningless
	told             map[fault]bool // what a prefab causes is told once, not for each entity
}

type fault struct {
	offset  int
	message string
}

// full reports whether no further error would be shown.
func (r *report) full() bool { return r.stopped || len(r.errors) > maxErrors }

func (r *report) fail(offset int, field string, err error) {
	if !r.full() {
		r.errors = r.add(r.errors, offset, field, err)
	}
}

func (r *report) warn(offset int, field string, err error) {
	if r.strict {
		r.fail(offset, field, err)
	} else {
		r.warnings = r.add(r.warnings, offset, field, err)
	}
}

func (r *report) add(list []*Error, offset int, field string, err error) []*Error {
	key := fault{offset, err.Error()}
	if r.told[key] {
		return list
	}
	if r.told == nil {
		r.told = map[fault]bool{}
	}
	r.told[key] = true
	return append(list, &Error{File: r.file, Entity: r.entity, Prefab: r.prefab, Field: field, Err: err, offset: offset})
}

// placed puts list in the order of the text, and fills in lines and columns.
func (r *report) placed(list []*Error) []*Error {
	slices.SortStableFunc(list, func(a, b *Error) int { return cmp.Compare(a.offset, b.offset) })
	cursor := jsonc.Cursor{Text: r.text}
	for _, e := range list {
		if e.offset != nowhere {
			e.Line, e.Column = cursor.Place(e.offset)
		}
	}
	return list
}

// err returns the errors joined, or nil.
func (r *report) err() error {
	var list []error
	for _, e := range r.placed(r.errors) {
		list = append(list, e)
	}
	if len(list) > maxErrors {
		list[maxErrors] = &Error{File: r.file, Err: errors.New("there are more errors")}
	}
	return errors.Join(list...)
}
