package field

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/store"
)

// keyText returns what a path calls the key of a map. A pointer in it goes by its address, as in the
// map: what it points at may be alike for two keys, or lead back to the map.
func keyText(s *store.Store, key reflect.Value) string {
	key = follow(clone.Shallow(key), hidden)
	var parts []string
	switch kind := formOf(key.Type()).kind; {
	case key.Kind() == reflect.String:
		return key.String()
	case key.Kind() == reflect.Pointer || key.Kind() == reflect.Chan || key.Kind() == reflect.UnsafePointer:
		return fmt.Sprintf("%#x", key.Pointer())
	case kind == Reference:
		return store.FormatID(idIn(key))
	case kind == Int:
		return fmt.Sprint(jsonNumber(key))
	case kind == Struct:
		for i := range key.NumField() {
			parts = append(parts, key.Type().Field(i).Name+": "+keyPart(s, clone.Settable(key.Field(i))))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case kind == List:
		for i := range key.Len() {
			parts = append(parts, keyPart(s, key.Index(i)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return Show(s, key).text()
}

func keyPart(s *store.Store, part reflect.Value) string {
	if follow(part, hidden).Kind() == reflect.String {
		return strconv.Quote(keyText(s, part))
	}
	return keyText(s, part)
}

// parseKey reads a key of the map type t: as a JSON string, or else as JSON.
func parseKey(s *store.Store, t reflect.Type, text string) (reflect.Value, error) {
	zero := reflect.New(t.Key()).Elem()
	if zero.Kind() == reflect.String {
		zero.SetString(text)
		return zero, nil
	}
	key, err := parse(s, "", zero, []byte(strconv.Quote(text)))
	if kind := formOf(t.Key()).kind; err != nil && kind != Reference && kind != Enum {
		key, err = parse(s, "", zero, []byte(text))
	}
	if err == nil && (!key.Comparable() || !key.Equal(key)) {
		err = fmt.Errorf("%.40s cannot be a key", text)
	}
	return key, err
}

// findKey returns the key of table that a path calls text, or the zero Value.
func findKey(s *store.Store, table reflect.Value, text string) reflect.Value {
	if key, err := parseKey(s, table.Type(), text); err == nil && table.MapIndex(key).IsValid() {
		return key
	}
	for it := table.MapRange(); table.Type().Key().Kind() != reflect.String && it.Next(); {
		if key := it.Key(); keyText(s, key) == text && key.Equal(key) {
			return clone.Shallow(key)
		}
	}
	return reflect.Value{}
}
