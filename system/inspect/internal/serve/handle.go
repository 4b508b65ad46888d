package serve

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

func (s *Server) addRoutes() {
	s.addSessionRoutes()
	for _, f := range s.Features {
		for _, route := range f.Routes {
			s.add(route.Pattern, func(r *Request) (any, error) {
				return s.queue.submit(r.from.Context(), s.Limits, func() (any, error) { return route.Handle(r) })
			})
		}
	}
}

// add adds a route that runs on the goroutine of its connection.
func (s *Server) add(pattern string, handle func(*Request) (any, error)) {
	s.patterns = append(s.patterns, pattern)
	s.addUnlisted(pattern, handle)
}

func (s *Server) addUnlisted(pattern string, handle func(*Request) (any, error)) {
	s.api.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		s.reply(w, func() (any, error) {
			request, err := s.read(w, r)
			if err != nil {
				return nil, err
			}
			return handle(request)
		})
	})
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	protect(w.Header())
	switch err := s.admit(w.Header(), r); {
	case err != nil:
		w.Header().Set("Connection", "close") // or another site's pages could keep all the connections idle
		s.reply(w, func() (any, error) { return nil, err })
	case isAPI(r):
		s.api.ServeHTTP(w, r)
	default:
		s.reply(w, func() (any, error) { return s.file(r) })
	}
}

// admit returns why a request is refused, if it is.
func (s *Server) admit(reply http.Header, r *http.Request) error {
	if err := s.checkSource(r); err != nil || !isAPI(r) {
		return err
	}
	if r.URL.Path != reconnectPath {
		if err := s.checkSecret(r); err != nil {
			reply.Set("WWW-Authenticate", "Bearer")
			return err
		}
	}
	if s.hasRoute(r.Method, r) {
		return nil
	}
	var allowed []string
	for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
		if s.hasRoute(method, r) {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		return Errorf(http.StatusNotFound, "there is no such route; GET /api lists them")
	}
	reply.Set("Allow", strings.Join(allowed, ", "))
	return Errorf(http.StatusMethodNotAllowed, "this route takes %s", strings.Join(allowed, " or "))
}

func (s *Server) hasRoute(method string, r *http.Request) bool {
	_, pattern := s.api.Handler(&http.Request{Method: method, Host: r.Host, URL: r.URL})
	return pattern != ""
}

// read takes in all of a request, so that the game's goroutine never waits for a client.
func (s *Server) read(w http.ResponseWriter, r *http.Request) (*Request, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, Errorf(http.StatusBadRequest, "the query is malformed: %v", err)
	}
	if len(query) > 0 && !reads(r) {
		name := slices.Min(slices.Collect(maps.Keys(query)))
		return nil, FieldErrorf(name, "%s is in the query; a %s takes its parameters in a JSON body", name, r.Method)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(s.Limits.Body)))
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return nil, Errorf(http.StatusRequestEntityTooLarge, "the body is over %d bytes", s.Limits.Body)
	}
	if err != nil {
		return nil, Errorf(http.StatusRequestTimeout, "the body broke off, or took over %v", s.Limits.Transfer)
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{}) // the wait for the game has its own limit
	return &Request{Query: query, Body: body, from: r}, nil
}

func reads(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

// fileTypes does not come from package mime, whose answers depend on the machine.
var fileTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".png":  "image/png",
}

func (s *Server) file(r *http.Request) (any, error) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	kind := fileTypes[path.Ext(name)]
	if reads(r) && kind != "" && s.Page != nil {
		if body, err := fs.ReadFile(s.Page, name); err == nil {
			return Raw{Type: kind, Body: body}, nil
		}
	}
	return nil, Errorf(http.StatusNotFound, "there is no such file; the page is at /, and the routes are below /api")
}
