package serve

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func useCache(t *testing.T, folder string) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, folder)
	}
}

// visited returns a run that a page has opened, and that page's ticket.
func visited(t *testing.T) (*rig, string) {
	useCache(t, t.TempDir())
	g := start(t, nil)
	ticket := g.ticket()
	require.NotEmpty(t, ticket)
	return g, ticket
}

func (g *rig) ticket() string { return g.ask("POST /api/session", "").member("ticket") }

func (g *rig) restart() *rig {
	g.Close()
	return start(g.t, func(c *Config) { c.Address = g.place.hostPort })
}

func (g *rig) proof(ticket string) string {
	mac := hmac.New(sha256.New, []byte(ticket))
	mac.Write([]byte(g.ask("GET /api/reconnect", "", "Authorization:").member("run")))
	return fmt.Sprintf("%x", mac.Sum(nil))
}

func (g *rig) reconnect(proof string) answer {
	return g.ask("POST /api/reconnect", `{"proof":"`+proof+`"}`, "Authorization:")
}

func TestAPageWithATicketGetsTheSecretOfTheNextRun(t *testing.T) {
	first, ticket := visited(t)
	second := first.restart()

	assert.Equal(t, second.secret, second.reconnect(second.proof(ticket)).member("secret"))
	assert.NotEqual(t, ticket, second.ticket())
	assert.Equal(t, second.secret, second.reconnect(second.proof(ticket)).member("secret"), "a second tab")
}

func TestARunThatNoPageReachedDoesNotBreakTheChain(t *testing.T) {
	first, ticket := visited(t)
	third := first.restart().restart()

	assert.Equal(t, third.secret, third.reconnect(third.proof(ticket)).member("secret"))
}

func TestNothingElseGetsTheSecret(t *testing.T) {
	first, ticket := visited(t)
	second := first.restart()
	overheard := second.proof(ticket)
	third := second.restart()

	for _, proof := range []string{"", ticket, first.secret, overheard, third.proof(""), third.proof(first.secret)} {
		assertRefused(t, third.reconnect(proof), 401, "open the address that the game printed")
	}
	elsewhere := start(t, nil)
	assert.Equal(t, 401, elsewhere.reconnect(elsewhere.proof(ticket)).status)
	assert.Equal(t, 401, elsewhere.reconnect(elsewhere.proof("")).status)
	third.ticket()
	fourth := third.restart()
	assert.Equal(t, 401, fourth.reconnect(fourth.proof(ticket)).status, "it was replaced")
}

func TestTheFileHoldsOnlyTheTicketAndIsTheUsersAlone(t *testing.T) {
	g, ticket := visited(t)

	data, err := os.ReadFile(g.tickets.file)
	require.NoError(t, err)
	assert.Equal(t, ticket, string(data))
	if runtime.GOOS == "windows" {
		return
	}
	info, err := os.Stat(g.tickets.file)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())

	require.NoError(t, os.Chmod(g.tickets.file, 0o644))
	next := g.restart()
	assert.Equal(t, 401, next.reconnect(next.proof(ticket)).status, "others could read it")
}

func TestAnOldTicketIsRefusedAndRemoved(t *testing.T) {
	g, ticket := visited(t)
	then := time.Now().Add(-ticketLife - time.Minute)
	require.NoError(t, os.Chtimes(g.tickets.file, then, then))
	next := g.restart()

	assert.Equal(t, 401, next.reconnect(next.proof(ticket)).status)
	start(t, nil).ticket()
	assert.NoFileExists(t, g.tickets.file)
}

func TestWithNoCacheFolderThereIsNoTicketAndAllElseWorks(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	useCache(t, file)
	g := start(t, nil)

	got := g.ask("POST /api/session", "")

	assert.Equal(t, 200, got.status)
	assert.Empty(t, got.member("ticket"))
}

func TestATicketThatCannotBePutInPlaceLeavesNoFile(t *testing.T) {
	useCache(t, t.TempDir())
	g := start(t, nil)
	require.NoError(t, os.MkdirAll(filepath.Join(g.tickets.file, "in the way"), 0o700))

	assert.Empty(t, g.ticket())

	entries, err := os.ReadDir(filepath.Dir(g.tickets.file))
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestAFileThatIsCutShortOrALinkIsNoTicket(t *testing.T) {
	g, ticket := visited(t)
	file := g.tickets.file
	require.NoError(t, os.WriteFile(file, []byte(ticket[:1]), 0o600))
	g = g.restart()
	assert.Equal(t, 401, g.reconnect(g.proof(ticket[:1])).status)
	if runtime.GOOS == "windows" { // where a link takes a privilege
		return
	}

	require.NoError(t, errors.Join(os.WriteFile(file+".real", []byte(ticket), 0o600), os.Remove(file), os.Symlink(file+".real", file)))
	g = g.restart()
	assert.Equal(t, 401, g.reconnect(g.proof(ticket)).status)
}
