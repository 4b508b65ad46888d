// Package clone makes copies of component values that share no slice or map
// with the original.
package clone

import "reflect"

// Detach gives v, which must be settable, its own copy of every slice and map
// in it, those in unexported fields too. What a pointer points at stays shared.
func Detach(v reflect.Value) { new(copier).detach(v) }

// Deep is Detach that also copies what exported pointers point at.
func Deep(v reflect.Value) { (&copier{pointers: true}).detach(v) }

// Shallow returns a copy of v that can be set, and shares all that v refers to.
func Shallow(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	return fresh
}

// Settable returns a field of a settable struct such that it can be set, also if it is unexported.
func Settable(field reflect.Value) reflect.Value {
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

type copier struct {
	pointers bool
	visit    func(reflect.Value) // if set, it sees each struct first
	depth    int
	copies   map[origin]reflect.Value // lets a value that contains itself end
}

type origin struct {
	typ     reflect.Type
	address uintptr
	length  int
}

// trackFrom is the depth from which copies of slices and maps are remembered. Ordinary
// values never reach it, and so cost no map. Those of pointers always are, so that
// two pointers to one thing stay so.
const trackFrom = 8

func (c *copier) detach(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		if c.visit != nil {
			c.visit(v)
		}
		for i := range v.NumField() {
			c.field(v.Field(i))
		}
	case reflect.Array:
		c.elements(v)
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(c.copyOf(v.Elem()))
		}
	case reflect.Slice, reflect.Map:
		c.reference(v)
	case reflect.Pointer:
		if c.pointers {
			c.reference(v)
		}
	}
}

func (c *copier) field(f reflect.Value) {
	if f.CanSet() {
		c.detach(f)
		return
	}
	// An unexported pointer may be one whose identity matters, such as the
	// location in a time.Time.
	pointers := c.pointers
	c.pointers = false
	c.detach(Settable(f))
	c.pointers = pointers
}

func (c *copier) elements(v reflect.Value) {
	if k := v.Type().Elem().Kind(); k <= reflect.Complex128 || k == reflect.String {
		return
	}
	for i := range v.Len() {
		c.detach(v.Index(i))
	}
}

func (c *copier) copyOf(v reflect.Value) reflect.Value {
	fresh := Shallow(v)
	c.detach(fresh)
	return fresh
}

func (c *copier) reference(v reflect.Value) {
	if v.IsNil() {
		return
	}
	from := origin{typ: v.Type(), address: v.Pointer()}
	if v.Kind() == reflect.Slice {
		from.length = v.Len()
	}
	if done, ok := c.copies[from]; ok {
		v.Set(done)
		return
	}
	c.depth++
	var fresh reflect.Value
	switch v.Kind() {
	case reflect.Slice:
		fresh = c.remember(from, reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		reflect.Copy(fresh, v)
		c.elements(fresh)
	case reflect.Map:
		fresh = c.remember(from, reflect.MakeMapWithSize(v.Type(), v.Len()))
		for it := v.MapRange(); it.Next(); {
			fresh.SetMapIndex(it.Key(), c.copyOf(it.Value()))
		}
	default:
		fresh = c.remember(from, reflect.New(v.Type().Elem()))
		fresh.Elem().Set(v.Elem())
		c.detach(fresh.Elem())
	}
	c.depth--
	v.Set(fresh)
}

func (c *copier) remember(from origin, fresh reflect.Value) reflect.Value {
	if c.depth >= trackFrom || fresh.Kind() == reflect.Pointer {
		if c.copies == nil {
			c.copies = map[origin]reflect.Value{}
		}
		c.copies[from] = fresh
	}
	return fresh
}
