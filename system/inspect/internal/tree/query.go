package tree

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
)

// test decides among entities that have the same components, tags and active flag. Nil passes none.
type test = func(store.Entity) bool

// term is one condition. Shown such an entity, it says whether it holds for all like it, or else
// returns the test that decides.
type term func(sample store.Entity) (holds bool, depends test)

// query is a search that has been read.
type query struct {
	store   *store.Store
	catalog field.Catalog
	clauses [][]term // each must have a term that holds
	tags    []string // asked for, for hints
	words   []string
}

const (
	maxQueryLen = 1000
	maxTerms    = 32
)

func parseQuery(s *store.Store, text string) (*query, error) {
	if len(text) > maxQueryLen {
		return nil, fmt.Errorf("the query is longer than %d bytes", maxQueryLen)
	}
	q := &query{store: s, catalog: field.CatalogOf(s, field.Types(s))}
	clauses, err := split(text)
	if err != nil {
		return nil, err
	}
	if len(slices.Concat(clauses...)) > maxTerms {
		return nil, fmt.Errorf("the query has more than %d terms", maxTerms)
	}
	for _, words := range clauses {
		terms := make([]term, len(words))
		for i, word := range words {
			if terms[i], err = q.term(word); err != nil {
				return nil, err
			}
		}
		q.clauses = append(q.clauses, terms)
	}
	return q, nil
}

// split cuts a query into clauses at spaces, and those into terms at bars. Quotes keep both in a
// term, and spaces beside a bar or an operator do not count.
func split(text string) (clauses [][]string, err error) {
	quoted, spaced, last := false, true, ' '
	for _, c := range text {
		joins := strings.ContainsRune("|=<>", c) || strings.ContainsRune("|=<>", last)
		switch {
		case !quoted && (c == ' ' || c == '\t'):
			spaced = true
			continue
		case clauses == nil || spaced && !joins:
			clauses = append(clauses, []string{""})
		}
		clause := &clauses[len(clauses)-1]
		if c == '|' && !quoted {
			*clause = append(*clause, "")
		} else {
			(*clause)[len(*clause)-1] += string(c)
		}
		quoted, spaced, last = quoted != (c == '"'), false, c
	}
	if quoted {
		return nil, errors.New(`a " is not closed`)
	}
	for i := len(clauses) - 1; i > 0; i-- { // "a != b" has come apart before the !
		if strings.HasPrefix(clauses[i][0], "!=") {
			clauses[i-1][len(clauses[i-1])-1] += clauses[i][0]
			clauses[i-1] = append(clauses[i-1], clauses[i][1:]...)
			clauses = slices.Delete(clauses, i, i+1)
		}
	}
	return clauses, nil
}

func unquoted(word string) string { return strings.ReplaceAll(word, `"`, "") }

func (q *query) term(word string) (term, error) {
	unspoken, _, _ := strings.Cut(word, `"`)
	switch {
	case unquoted(word) == "" || word == "#":
		return nil, errors.New("a term is missing beside a !, -, # or |")
	case word[0] == '!' || word[0] == '-':
		t, err := q.term(word[1:])
		return not(t), err
	case word[0] == '#':
		tag := unquoted(word[1:])
		q.tags = append(q.tags, tag)
		return func(e store.Entity) (bool, test) { return e.HasTag(tag), nil }, nil
	case strings.HasPrefix(word, "has:"):
		return q.having(unquoted(word[len("has:"):]))
	case strings.HasPrefix(word, "is:"):
		return state(word[len("is:"):])
	case word[0] != '"' && comparisonForm.MatchString(word):
		return q.comparison(word)
	case strings.ContainsAny(unspoken, "=<>"):
		return nil, fmt.Errorf("%s is no comparison; write one such as Health.Current<10, or put a name in quotes", spelling.Quote(word))
	}
	return q.word(unquoted(word)), nil
}

// having finds a component, a relation, or a pair with one target, as in Likes(Hero).
func (q *query) having(name string) (term, error) {
	t, unknown := q.catalog.Find(name)
	if unknown == nil {
		return func(e store.Entity) (bool, test) { return has(e, t), nil }, nil
	}
	if !strings.HasSuffix(name, ")") {
		return nil, unknown
	}
	t, rest, err := q.catalog.SplitPath(name)
	if err != nil {
		return nil, err
	}
	target, rest, err := q.cutTarget(rest)
	if err != nil || rest != "" {
		return nil, cmp.Or(err, unknown)
	}
	paired := func(e store.Entity) bool { return e.PairValue(t, target).IsValid() }
	return func(sample store.Entity) (bool, test) {
		if !has(sample, t) {
			return false, nil
		}
		return false, paired
	}, nil
}

func has(e store.Entity, t reflect.Type) bool {
	return e.HasType(t) || e.HasType(store.Related("a search", t).Go())
}

func not(t term) term {
	return func(sample store.Entity) (bool, test) {
		holds, depends := t(sample)
		if depends == nil {
			return !holds, nil
		}
		return false, func(e store.Entity) bool { return !depends(e) }
	}
}

func state(name string) (term, error) {
	switch name {
	case "active", "inactive":
		return func(e store.Entity) (bool, test) { return e.Active() == (name == "active"), nil }, nil
	case "root":
		return func(store.Entity) (bool, test) {
			return false, func(e store.Entity) bool { return !e.Parent().Alive() }
		}, nil
	}
	return nil, fmt.Errorf("unknown state %s; use is:active, is:inactive or is:root", spelling.Quote(name))
}

// word finds an ID, a part of a name or tag, or the whole name of a component.
func (q *query) word(word string) term {
	q.words = append(q.words, word)
	id, _ := field.ParseID(word)
	types := q.catalog.Fits(word)
	contains := func(text string) bool { return containsFold(text, word) }
	return func(sample store.Entity) (bool, test) {
		if slices.ContainsFunc(sample.Tags(), contains) || slices.ContainsFunc(types, func(t reflect.Type) bool { return has(sample, t) }) {
			return true, nil
		}
		return false, func(e store.Entity) bool { return e.ID() == id || containsFold(e.Name(), word) }
	}
}

func containsFold(text, word string) bool {
	for i := 0; i+len(word) <= len(text); i++ {
		if a, b := text[i], word[0]; a|b < utf8.RuneSelf && a|0x20 != b|0x20 { // two ASCII bytes that differ in more than case
			continue
		}
		if strings.EqualFold(text[i:i+len(word)], word) {
			return true
		}
	}
	return false
}

// sieve is for [store.Store.Select].
func (q *query) sieve(sample store.Entity) test {
	var undecided [][]test
	for _, clause := range q.clauses {
		var tests []test
		held := slices.ContainsFunc(clause, func(t term) bool {
			holds, depends := t(sample)
			if depends != nil {
				tests = append(tests, depends)
			}
			return holds
		})
		if !held && tests == nil {
			return nil
		} else if !held {
			undecided = append(undecided, tests)
		}
	}
	if len(undecided) == 1 && len(undecided[0]) == 1 { // the usual search, which may run for each of a million
		return undecided[0][0]
	}
	return func(e store.Entity) bool {
		for _, tests := range undecided {
			if !slices.ContainsFunc(tests, func(t test) bool { return t(e) }) {
				return false
			}
		}
		return true
	}
}

// hint says what may have been misspelt in a query that found nothing, or "".
func (q *query) hint() string {
	var known spelling.Index[string]
	tags := tagsIn(q.store)
	for _, tag := range tags[:min(len(tags), field.MaxCompared)] {
		known.Add(tag, tag)
	}
	for _, tag := range q.tags {
		if !slices.Contains(tags, tag) {
			return fmt.Sprintf("no entity has the tag %s%s", spelling.Quote(tag), field.NearHint(tag, &known))
		}
	}
	for _, word := range q.words {
		if q.findsAny(word) {
			continue
		}
		return fmt.Sprintf("nothing is called %s%s", spelling.Quote(word), cmp.Or(q.catalog.Hint(word), field.NearHint(word, &known), field.NameHint(q.store, word)))
	}
	return ""
}

// findsAny reports whether a word is the name of a component, or finds an entity by itself.
func (q *query) findsAny(word string) bool {
	alone := &query{store: q.store, catalog: q.catalog}
	alone.clauses = [][]term{{alone.word(word)}}
	for range q.store.Select(alone.sieve) {
		return true
	}
	return q.catalog.Fits(word) != nil
}
