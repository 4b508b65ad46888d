package scenefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
)

// rootPath is what an entity or a prefab is to its own references.
const rootPath = "."

var errLongPath = fmt.Errorf("the path of a child, with the name before it, is longer than the limit of %d bytes", maxPath)

// family is a record's place among "children".
type family struct {
	top      *record // the entity or prefab that it is part of, perhaps itself
	label    string
	children []*record
	labelled *spelling.Index[*record] // nil if there are no children

	referred     bool // a reference from within its top points at it
	refersInside bool // for a top: some member of it is referred to
}

func (rec *record) isChild() bool { return rec.top != rec }

// path returns the way to rec from its top.
func (rec *record) path() string {
	if rec.isChild() {
		return rec.name[len(rec.top.name)+1:]
	}
	return rootPath
}

// lookUp is a way to find a child by its label.
type lookUp func(*spelling.Index[*record], string) (*record, bool)

var (
	exactLabel lookUp = (*spelling.Index[*record]).Exact
	nearLabel  lookUp = (*spelling.Index[*record]).Find // also in another letter case
)

// at returns the descendant at the end of a path, or nil.
func (rec *record) at(path string, find lookUp) *record {
	for label := range strings.SplitSeq(path, "/") {
		if rec == nil || rec.labelled == nil {
			return nil
		}
		rec, _ = find(rec.labelled, label)
	}
	return rec
}

// withDescendants yields rec and all below it, each before its children.
func (rec *record) withDescendants(yield func(*record) bool) { rec.walk(yield) }

func (rec *record) walk(yield func(*record) bool) bool {
	return yield(rec) && !slices.ContainsFunc(rec.children, func(child *record) bool { return !child.walk(yield) })
}

func withChildren(tops []*record) []*record {
	all := make([]*record, 0, len(tops))
	for _, top := range tops {
		all = slices.AppendSeq(all, top.withDescendants)
	}
	return all
}

// frameChildren adds the children that n has, or overrides those that rec has from its prefab.
func (l *loader) frameChildren(rec *record, n *hujson.Value, depth int) {
	if n == nil {
		return
	}
	var inherited spelling.Index[*record]
	for _, child := range rec.children {
		inherited.Add(child.label, child)
	}
	for label, m := range l.members(n, "children") {
		at := m.Name.StartOffset
		if label == "" || label == rootPath || strings.Contains(label, "/") {
			l.fail(at, "children", fmt.Errorf(`%s cannot be a label, which is not "" or "." and has no "/"`, spelling.Quote(label)))
			continue
		}
		if child, ok := inherited.Find(label); ok {
			label = child.label
		}
		switch child := l.childOf(rec, label, at); {
		case child == nil:
		case child.own != nil:
			l.fail(at, "children", fmt.Errorf("duplicate child %s", spelling.Quote(label)))
		default:
			if l.frame(child, &m.Value, depth); child.own.unnamed != nil {
				l.enter(child)
				l.warn(child.own.unnamed.StartOffset, "unnamed", errNoName)
			}
			l.enter(rec)
		}
	}
}

var errNoName = errors.New("not used, since a child never has a name")

// childOf returns rec's child of that label, which it makes if need be. Past a limit, which
// it blames on the text at offset, it returns nil.
func (l *loader) childOf(rec *record, label string, offset int) *record {
	if child := rec.at(label, exactLabel); child != nil || l.exhausted() {
		return child
	}
	if len(rec.name)+1+len(label) > maxPath {
		l.fail(offset, "children", errLongPath)
		return nil
	}
	if l.children++; l.children > maxChildren {
		l.fail(offset, "children", fmt.Errorf("with its prefabs written out, the file has more children than the limit of %d", maxChildren))
		return nil
	}
	child := l.enrol(&record{
		name: rec.name + "/" + label, offset: offset, isPrefab: rec.isPrefab, unnamed: true, parent: rec.placeholder(),
		family: family{top: rec.top, label: label},
	})
	if rec.labelled == nil {
		rec.labelled = &spelling.Index[*record]{}
	}
	rec.labelled.Add(label, child)
	rec.children = append(rec.children, child)
	return child
}
