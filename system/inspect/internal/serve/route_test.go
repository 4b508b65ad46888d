package serve

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

type unwritable struct{}

func (unwritable) MarshalJSON() ([]byte, error) { panic("in encoding") }

func TestWhatGoesWrongInARouteIsTheClientsError(t *testing.T) {
	for want, handle := range map[string]func(*Request) (any, error){
		`500 {"error":"the request panicked: in the route"}`: func(*Request) (any, error) { panic("in the route") },
		`500 {"error":"the request panicked: later"}`:        func(*Request) (any, error) { return Later(func() (any, error) { panic("later") }), nil },
		`500 {"error":"the request panicked: in encoding"}`:  func(*Request) (any, error) { return unwritable{}, nil },
		`400 {"error":"plain"}`:                              func(*Request) (any, error) { return nil, errors.New("plain") },
		`404 {"error":"in: gone"}`:                           func(*Request) (any, error) { return nil, fmt.Errorf("in: %w", Errorf(404, "gone")) },
		`400 {"error":"bad","field":"x"}`:                    func(*Request) (any, error) { return nil, FieldErrorf("x", "bad") },

		`500 {"error":"the answer cannot be written as JSON: json: unsupported value: NaN"}`: func(*Request) (any, error) { return math.NaN(), nil },
	} {
		g := start(t, nil, Route{"GET /api/it", handle})

		got := g.ask("GET /api/it", "")

		assert.Equal(t, want+"\n", fmt.Sprint(got.status, " ", got.body))
		assert.Equal(t, 200, g.ask("POST /api/poke", "").status)
	}
}

func TestAnUnknownRouteOrMethodIsRefusedInJSON(t *testing.T) {
	g := start(t, nil)

	assertRefused(t, g.ask("GET /api/none", ""), 404, "GET /api lists them")
	assertRefused(t, g.ask("GET /api/poke", ""), 405, "takes POST")
	assert.Contains(t, g.ask("GET /api", "").body, `"POST /api/poke"`)
}

func TestARequestsPartsAreChecked(t *testing.T) {
	sum := func(r *Request) (any, error) {
		var body struct {
			B int `json:"b"`
		}
		a, err := r.Int("a", 1, 0, 9)
		if err == nil {
			err = r.Decode(&body)
		}
		return map[string]int{r.Path("name"): a + body.B}, err
	}
	g := start(t, nil, Route{"GET /api/sum/{name}", sum}, Route{"POST /api/sum/{name}", sum})

	assert.JSONEq(t, `{"a/b":2}`, g.ask("GET /api/sum/a%2Fb?a=2", "").body)
	assert.JSONEq(t, `{"x":4}`, g.ask("POST /api/sum/x", `{"b":3}`).body)
	assert.JSONEq(t, `{"x":1}`, g.ask("POST /api/sum/x", "").body)
	assert.Equal(t, "a", g.ask("GET /api/sum/x?a=10", "").member("field"))
	assert.Equal(t, "b", g.ask("POST /api/sum/x", `{"b":"3"}`).member("field"))
	assertRefused(t, g.ask("GET /api/sum/x?a=%zz", ""), 400, "query is malformed")
	assertRefused(t, g.ask("POST /api/sum/x", `{"c":3}`), 400, `unknown field "c"`)
	assertRefused(t, g.ask("POST /api/sum/x", `{"b":`), 400, "not the JSON")
	assertRefused(t, g.ask("POST /api/sum/x", `{} {}`), 400, "goes on after")
}

func TestAMistakenRequestIsRefusedInItsOwnTerms(t *testing.T) {
	g := start(t, nil, Route{"POST /api/time", func(r *Request) (any, error) {
		var body struct {
			Paused bool
			Speed  *float64 `json:"rate"`
			AddTag []string
			Frame  uint64
			Steps  int
		}
		return nil, r.Decode(&body)
	}})

	for _, c := range []struct{ line, body, message, field string }{
		{"POST /api/time?paused=true", "", "paused is in the query; a POST takes its parameters in a JSON body", "paused"},
		{"POST /api/time", `{"pause":true}`, `the body has the unknown field "pause"; it takes paused, rate, addTag, frame, steps`, "pause"},
		{"POST /api/time", `{"paused":"yes"}`, "give true or false", "Paused"},
		{"POST /api/time", `{"rate":"2"}`, "give a number", "rate"},
		{"POST /api/time", `{"addTag":{}}`, "give an array, with each item a string", "AddTag"},
		{"POST /api/time", `{"frame":-1}`, "give a whole number from 0", "Frame"},
		{"POST /api/time", `{"steps":0.5}`, "give a whole number", "Steps"},
		{"POST /api/time", `[1]`, "the body cannot be a JSON array; give an object", ""},
	} {
		got := g.ask(c.line, c.body)
		assertRefused(t, got, 400, c.message)
		assert.Equal(t, c.field, got.member("field"))
	}
}

func TestTheListOfRoutesIsThereWithASlashToo(t *testing.T) {
	g := start(t, nil)

	assert.Contains(t, g.ask("GET /api/", "").body, "POST /api/poke")
	assert.Equal(t, 401, g.ask("GET /api/", "", "Authorization:").status)
}
