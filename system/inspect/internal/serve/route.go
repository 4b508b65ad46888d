// Package serve is the inspector's HTTP server. It refuses what must be refused, and hands the
// other requests to the game's goroutine, which answers them between frames.
package serve

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strconv"
	"strings"
)

// Feature is one part of the inspector.
type Feature struct {
	Routes []Route
}

// Route answers one kind of request.
type Route struct {
	// Pattern is one of [http.ServeMux], with a method: "GET /api/entities/{id}".
	Pattern string
	// Handle runs on the game's goroutine, between frames. Its result must share no memory with the
	// world, since another goroutine encodes it: as JSON, unless it is a [Raw] or a [Later]. Nil
	// gives {}. An error that is no [*Error] has the status 400, and a panic 500.
	Handle func(r *Request) (any, error)
}

// Raw is a result that is not JSON.
type Raw struct {
	// Type is the Content-Type.
	Type string
	Body []byte
}

// Later is a result that is finished off the game's goroutine, such as a picture to compress.
// It must not touch the world.
type Later func() (any, error)

// Error is a refusal, as the client gets it.
type Error struct {
	Status  int    `json:"-"`
	Message string `json:"error"`
	// Field names the parameter or the field that is at fault, if one is.
	Field string `json:"field,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an [*Error] with an HTTP status.
func Errorf(status int, format string, args ...any) error {
	return &Error{Status: status, Message: fmt.Sprintf(format, args...)}
}

// FieldErrorf returns an [*Error] with the status 400 that blames a field.
func FieldErrorf(field, format string, args ...any) error {
	return &Error{Status: http.StatusBadRequest, Message: fmt.Sprintf(format, args...), Field: field}
}

// Request is a request that has been let in and read to its end.
type Request struct {
	Query url.Values
	Body  []byte

	from *http.Request
}

// Path returns what matched a wildcard of the route's pattern.
func (r *Request) Path(name string) string { return r.from.PathValue(name) }

// Int returns a parameter of the query, or fallback if there is none. It fails unless that is a whole
// number from least to most.
func (r *Request) Int(name string, fallback, least, most int) (int, error) {
	text := r.Query.Get(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, FieldErrorf(name, "%s is %q; give a whole number from %d to %d", name, text, least, most)
	}
	return n, nil
}

// Decode reads the body as JSON into what into points at, and refuses unknown fields. An empty body changes nothing.
func (r *Request) Decode(into any) error {
	decoder := json.NewDecoder(bytes.NewReader(r.Body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return FieldErrorf(wrong.Field, "%s cannot be a JSON %s; give %s", cmp.Or(wrong.Field, "the body"), wrong.Value, wanted(wrong.Type))
	}
	if name, ok := unknownField(err); ok {
		return FieldErrorf(name, "the body has the unknown field %q; it takes %s", name, membersOf(into))
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return Errorf(http.StatusBadRequest, "the body is not the JSON that this route takes: %v", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Errorf(http.StatusBadRequest, "the body goes on after its JSON value")
	}
	return nil
}

// unknownField goes by the text, since encoding/json has no type for that error.
func unknownField(err error) (name string, ok bool) {
	if err == nil {
		return "", false
	}
	quoted, found := strings.CutPrefix(err.Error(), "json: unknown field ")
	name, err = strconv.Unquote(quoted)
	return name, found && err == nil
}

// membersOf lists the members of the body that into points at.
func membersOf(into any) string {
	var names []string
	for _, f := range reflect.VisibleFields(reflect.TypeOf(into).Elem()) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.IsExported() && !f.Anonymous {
			names = append(names, cmp.Or(name, strings.ToLower(f.Name[:1])+f.Name[1:]))
		}
	}
	return strings.Join(names, ", ")
}

// wanted says which JSON fits t.
func wanted(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.String:
		return "a string"
	case t.Kind() == reflect.Slice:
		return "an array, with each item " + wanted(t.Elem())
	case zero.CanFloat():
		return "a number"
	case zero.CanInt():
		return "a whole number"
	case zero.CanUint():
		return "a whole number from 0"
	}
	return "an object"
}
