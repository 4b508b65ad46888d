package serve

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWithNoHostItListensOnLoopback(t *testing.T) {
	listener, _, err := listen(":0")
	require.NoError(t, err)

	assert.Regexp(t, `^127\.0\.0\.1:`, listener.Addr().String())
	assert.NoError(t, listener.Close())
}

func TestAMalformedAddressSaysWhatToGive(t *testing.T) {
	for _, address := range []string{"", "7117", "127.0.0.1", ":", ":http", ":70000", ":-1", "http://127.0.0.1:0"} {
		_, _, err := listen(address)
		assert.ErrorContains(t, err, `give a port from 0 to 65535, as in ":7117"`, address)
	}
}

func TestEachRunHasASecretOfItsOwnInTheFragment(t *testing.T) {
	first, second := start(t, nil), start(t, nil)

	assert.Regexp(t, `^http://127\.0\.0\.1:\d+/#[A-Z2-7]{26,}$`, first.URL())
	assertRefused(t, second.ask("POST /api/poke", "", "Authorization: Bearer "+first.secret), 401, "secret")
}

func TestNothingIsDoneWithoutTheSecret(t *testing.T) {
	g := start(t, nil)

	for _, given := range []string{"", "Bearer", g.secret, "Basic " + g.secret, "Bearer " + g.secret[1:], "Bearer " + g.secret + "A"} {
		for _, line := range []string{"POST /api/poke", "POST /api/poke?secret=" + g.secret, "POST /api/session", "GET /api", "GET /api/none", "POST /api/reconnect/../poke", "POST /%61pi/poke"} {
			got := g.ask(line, "", "Authorization: "+given, "Cookie: secret="+g.secret)
			assertRefused(t, got, 401, "Authorization: Bearer SECRET")
			assert.NotContains(t, got.body, g.secret)
		}
	}
	assert.Equal(t, 404, g.ask("POST //api/poke", "", "Authorization:").status)
	assert.Zero(t, g.pokes)
	assert.Equal(t, "1\n", g.ask("POST /api/poke", "").body)
}

func TestOtherOriginsAreRefusedEvenWithTheSecret(t *testing.T) {
	g := start(t, nil)

	for _, header := range []string{
		"Origin: http://other.example", "Origin: null", "Origin: http://127.0.0.1:1", "Origin: https://" + g.place.hostPort,
		"Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site",
	} {
		for _, line := range []string{"POST /api/poke", "OPTIONS /api/poke", "GET /api/reconnect"} {
			got := g.ask(line, "", header)
			assertRefused(t, got, 403, "another origin")
			assert.Empty(t, got.header.Get("Access-Control-Allow-Origin"))
		}
	}
	assert.Zero(t, g.pokes)
	assert.Equal(t, 200, g.ask("POST /api/poke", "", "Origin: http://"+g.place.hostPort, "Sec-Fetch-Site: same-origin").status)
	assert.Equal(t, 200, g.ask("GET /", "", "Sec-Fetch-Site: cross-site").status, "a link to the page")
}

func TestOtherHostNamesAreRefusedEvenWithTheSecret(t *testing.T) {
	g := start(t, nil)

	for _, host := range []string{"other.example", "other.example:7117", "localhost.other.example", "127.0.0.1.other.example", "192.0.2.1:7117", "0.0.0.0"} {
		assertRefused(t, g.ask("POST /api/poke", "", "Host: "+host, "Origin: http://"+host), 403, "host name")
		assertRefused(t, g.ask("GET /", "", "Host: "+host), 403, "host name")
	}
	assert.Zero(t, g.pokes)
	for _, host := range []string{"localhost:9000", "LOCALHOST", "127.0.0.1", "[::1]:7117", "[::1]"} {
		assert.Equal(t, 200, g.ask("POST /api/poke", "", "Host: "+host).status, host)
	}
}

func TestBeyondLoopbackItAnswersToAddressesAndItsOwnName(t *testing.T) {
	everywhere := placeOf("0.0.0.0", netip.MustParseAddrPort("[::]:7117"))
	named := placeOf("game.example", netip.MustParseAddrPort("192.0.2.1:7117"))

	assert.Equal(t, "127.0.0.1:7117", everywhere.hostPort)
	assert.True(t, everywhere.answersTo("192.0.2.1:7117"))
	assert.False(t, everywhere.answersTo("game.example:7117"))
	assert.Equal(t, "game.example:7117", named.hostPort)
	assert.True(t, named.answersTo("game.example:7117"))
	assert.False(t, named.answersTo("other.example:7117"))
}

func TestEveryAnswerHasTheProtectiveHeaders(t *testing.T) {
	g := start(t, nil)

	for _, got := range []answer{
		g.ask("GET /", ""), g.ask("GET /none", ""), g.ask("POST /api/poke", ""),
		g.ask("POST /api/poke", "", "Authorization:"), g.ask("GET /", "", "Host: other.example"),
	} {
		policy := got.header.Get("Content-Security-Policy")
		for _, rule := range []string{"default-src 'none'", "script-src 'self';", "frame-ancestors 'none'", "require-trusted-types-for 'script'"} {
			assert.Contains(t, policy, rule)
		}
		assert.NotContains(t, policy, "unsafe")
		assert.Equal(t, "nosniff", got.header.Get("X-Content-Type-Options"))
		assert.Equal(t, "no-referrer", got.header.Get("Referrer-Policy"))
		assert.Equal(t, "no-store", got.header.Get("Cache-Control"))
	}
}

func TestOnlyThePagesOwnFilesAreServed(t *testing.T) {
	g := start(t, nil)

	assert.Equal(t, "<p>page", g.ask("GET /", "", "Authorization:").body)
	assert.Equal(t, "text/javascript; charset=utf-8", g.ask("GET /app.js", "").header.Get("Content-Type"))
	for _, line := range []string{"GET /notes.txt", "GET /../index.html", "GET /none.js", "POST /"} {
		assertRefused(t, g.ask(line, ""), 404, "no such file")
	}
}

func TestMarkupFromTheGameGoesOutAsJSONText(t *testing.T) {
	g := start(t, nil, Route{"GET /api/name", func(*Request) (any, error) { return map[string]string{"name": "<script>"}, nil }})

	got := g.ask("GET /api/name", "")

	assert.Equal(t, "application/json", got.header.Get("Content-Type"))
	assert.Equal(t, "<script>", got.member("name"))
	assert.False(t, strings.Contains(got.body, "<"))
}
