package serve

import (
	"crypto/subtle"
	"net/http"
	"strings"
)

// policy lets the page load its own files and ask its own server, and nothing else. Trusted
// types make the browser refuse to take any string as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

func protect(h http.Header) {
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
}

// checkSource refuses what another site has made a browser send. A link to the page may be anywhere.
func (s *Server) checkSource(r *http.Request) error {
	if !s.place.answersTo(r.Host) {
		return Errorf(http.StatusForbidden, "the inspector does not answer to that host name; use the address that the game printed")
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	otherOrigin := origin != "" && !strings.EqualFold(origin, "http://"+r.Host)
	otherSite := site != "" && site != "same-origin" && site != "none"
	if otherOrigin || otherSite && isAPI(r) {
		return Errorf(http.StatusForbidden, "the inspector takes no requests from pages of another origin")
	}
	return nil
}

func (s *Server) checkSecret(r *http.Request) error {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || !same(given, s.secret) {
		return Errorf(http.StatusUnauthorized,
			`this run's secret is missing or wrong; send what follows the # in the address that the game printed, as "Authorization: Bearer SECRET"`)
	}
	return nil
}

// same takes a time that does not tell where two strings differ.
func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func isAPI(r *http.Request) bool {
	return r.URL.Path == "/api" || strings.HasPrefix(r.URL.Path, "/api/")
}
