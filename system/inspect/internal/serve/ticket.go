package serve

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// ticketLife is how long after it was handed out a ticket is good.
const ticketLife = 7 * 24 * time.Hour

// tickets lets a page that had the secret of an earlier run on this address get that of this one.
//
// A page never sends its ticket, but a proof that holds for one run. So a stranger who takes the
// port between two runs hears nothing that the next would accept.
type tickets struct {
	run     string // random, and no secret
	file    string // "" if the user has no cache folder
	earlier string // what the file held when this run began
	own     string
	writing sync.Mutex
}

func openTickets(address string) *tickets {
	t := &tickets{run: rand.Text(), own: rand.Text()}
	cache, err := os.UserCacheDir()
	if err != nil {
		return t
	}
	name := strings.NewReplacer(":", "_", "[", "", "]", "").Replace(address)
	t.file = filepath.Join(cache, "orrery", "inspect", name)
	if info, err := os.Lstat(t.file); err == nil && private(info) && !expired(info) {
		if data, err := os.ReadFile(t.file); err == nil && len(data) == len(t.own) {
			t.earlier = string(data)
		}
	}
	return t
}

func expired(info os.FileInfo) bool { return time.Since(info.ModTime()) > ticketLife }

// accepts reports whether proof was made for this run from the earlier ticket.
func (t *tickets) accepts(proof string) bool {
	mac := hmac.New(sha256.New, []byte(t.earlier))
	mac.Write([]byte(t.run))
	return t.earlier != "" && same(proof, hex.EncodeToString(mac.Sum(nil)))
}

// issue returns this run's ticket, or "" if that cannot be left for the next run. The file is
// replaced only now, so a run that no page reached does not break the chain.
func (t *tickets) issue() string {
	t.writing.Lock()
	defer t.writing.Unlock()
	if t.file == "" || t.write() != nil {
		return ""
	}
	return t.own
}

func (t *tickets) write() error {
	folder := filepath.Dir(t.file)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	removeExpired(folder)
	f, err := os.CreateTemp(folder, "new") // for the user alone
	if err != nil {
		return err
	}
	_, err = f.WriteString(t.own)
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(f.Name(), t.file)
	}
	if err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return nil
}

func removeExpired(folder string) {
	entries, _ := os.ReadDir(folder) // what stays is only litter
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && expired(info) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
