//go:build !gc || go1.28

package hookcheck

import (
	"reflect"
	"slices"
)

// Methods is that of methods_lean.go, for any compiler and at the price of a larger program.
func Methods(t reflect.Type) []reflect.Method { return slices.Collect(t.Methods()) }
