package serve

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// reconnectPath is the only part of the API that needs no secret.
const reconnectPath = "/api/reconnect"

// addSessionRoutes adds the routes that do not touch the world, and so work while the game is stopped.
func (s *Server) addSessionRoutes() {
	index := func(*Request) (any, error) { return map[string][]string{"routes": s.patterns}, nil }
	s.add("GET /api", index)
	s.addUnlisted("GET /api/{$}", index)
	s.add("POST /api/session", func(*Request) (any, error) {
		program := ""
		if len(os.Args) > 0 {
			program = strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
		}
		return map[string]string{"program": program, "run": s.tickets.run, "ticket": s.tickets.issue()}, nil
	})
	s.add("GET "+reconnectPath, func(*Request) (any, error) { return map[string]string{"run": s.tickets.run}, nil })
	s.add("POST "+reconnectPath, func(r *Request) (any, error) {
		var body struct {
			Proof string `json:"proof"`
		}
		if err := r.Decode(&body); err != nil {
			return nil, err
		}
		if !s.tickets.accepts(body.Proof) {
			return nil, Errorf(http.StatusUnauthorized, "that is no proof of the last ticket for this address; open the address that the game printed")
		}
		return map[string]string{"secret": s.secret}, nil
	})
}
