package tree

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
)

var comparisonForm = regexp.MustCompile(`^([^=<>!]+)(!=|<=|>=|==?|<|>)([^=<>].*)$`)

// comparison reads a term such as Health.Current<10. It does not hold where the path leads nowhere.
// A path into a relation that names no target holds if it does for any pair.
func (q *query) comparison(word string) (term, error) {
	parts := comparisonForm.FindStringSubmatch(word)
	path, operator, wanted := parts[1], parts[2], unquoted(parts[3])
	t, rest, err := q.catalog.SplitPath(path)
	if err != nil {
		return nil, err
	}
	name := path[:len(path)-len(rest)]
	target, rest, err := q.cutTarget(rest)
	if err != nil {
		return nil, err
	}
	related := store.Related("a search", t).Go()
	ref, sample, err := q.resolve(t, related, name, rest)
	if ref == nil {
		return func(store.Entity) (bool, test) { return false, nil }, err
	}
	order, err := q.orderTo(wanted, sample, strings.ContainsAny(operator, "<>"))
	if err != nil {
		if rest == "" && slices.Contains(q.store.Relations(), t) {
			err = fmt.Errorf("%w, or find the sources of a target with has:%s(TARGET)", err, name)
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	passes := func(root reflect.Value) bool {
		v, ok := ref.ReadIn(root)
		if !ok {
			return false
		}
		sign, ordered := order(v)
		return fits(operator, sign, ordered)
	}
	byComponent := func(e store.Entity) bool { return passes(reflect.Indirect(e.Pointer(t))) }
	byPair := func(e store.Entity) bool {
		if target.Alive() {
			return passes(e.PairValue(t, target))
		}
		_, ok := e.AnyPair(t, passes)
		return ok
	}
	return func(sample store.Entity) (bool, test) {
		switch owns, relates := sample.HasType(t) && !target.Alive(), sample.HasType(related); {
		case owns && relates:
			return false, func(e store.Entity) bool { return byComponent(e) || byPair(e) }
		case owns:
			return false, byComponent
		case relates:
			return false, byPair
		}
		return false, nil
	}, nil
}

// cutTarget takes a pair's (target) off the rest of a path. Without one, it returns the zero Entity.
func (q *query) cutTarget(path string) (target store.Entity, rest string, err error) {
	inside, isPair := strings.CutPrefix(path, "(")
	if !isPair {
		return store.Entity{}, path, nil
	}
	inside, rest, _ = strings.Cut(inside, ")")
	target, err = field.Entity(q.store, unquoted(inside))
	return target, rest, err
}

func fits(operator string, sign int, ordered bool) bool {
	switch {
	case operator == "!=":
		return !ordered || sign != 0
	case !ordered:
		return false
	case sign == 0:
		return strings.HasSuffix(operator, "=")
	}
	return operator[0] == '<' && sign < 0 || operator[0] == '>' && sign > 0
}

// maxTried is how many entities may fail to have a path before that counts as a mistake.
const maxTried = 1000

// resolve reads a path on the first component or pair of the type t that has it. It returns nil if there is neither.
func (q *query) resolve(t, related reflect.Type, name, rest string) (ref *field.Ref, sample reflect.Value, err error) {
	tried := 0
	for e := range field.Having(q.store, t, related) {
		path := name + rest
		if target, ok := field.FirstTarget(e, t); ok && !e.HasType(t) {
			path = name + "(" + store.FormatID(target.ID()) + ")" + rest
		}
		if ref, err = field.Find(q.store, e, path); err == nil {
			sample, _ = ref.Read(e)
			return ref, sample, nil
		}
		if tried++; tried == maxTried {
			break
		}
	}
	return nil, sample, err
}

// orderTo returns what compares values like sample with the text of a query.
func (q *query) orderTo(wanted string, sample reflect.Value, needsOrder bool) (func(reflect.Value) (sign int, ordered bool), error) {
	shown := field.Show(q.store, sample)
	if number, err := strconv.ParseFloat(wanted, 64); err == nil && shown.Kind != field.String && shown.Kind != field.Reference {
		if _, isNumber := field.Number(sample); isNumber || shown.Kind == field.Nil {
			if reflect.Indirect(sample).Kind() == reflect.Float32 {
				number = float64(float32(number))
			}
			return func(v reflect.Value) (int, bool) {
				x, ok := field.Number(v)
				return cmp.Compare(x, number), ok && math.IsNaN(x) == math.IsNaN(number)
			}, nil
		}
	}
	switch shown.Kind {
	case field.Int, field.Float:
		return nil, fmt.Errorf("it is a number, and %.40q is not", wanted)
	case field.Struct, field.List, field.Map, field.Vec, field.Quat:
		return nil, fmt.Errorf("it is a %s; compare a part of it", shown.Type)
	case field.Enum:
		if !slices.ContainsFunc(shown.Options, func(option string) bool { return strings.EqualFold(option, wanted) }) {
			return nil, fmt.Errorf("it is never %.40q; use one of %s", wanted, field.Short(strings.Join(shown.Options, ", ")))
		}
	case field.Reference:
		if e := q.store.Find(wanted); e.Alive() {
			wanted = store.FormatID(e.ID())
		}
	}
	if needsOrder {
		return nil, fmt.Errorf("it is a %s; compare it with = or !=", shown.Type)
	}
	is := field.Is(q.store, wanted)
	return func(v reflect.Value) (int, bool) { return 0, is(v) }, nil
}
