package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

const (
	settingsFile = "settings.json"
	// settingsLimit is the most bytes that the file may have.
	settingsLimit = 1 << 20
)

// SaveSettings keeps what is the player's and belongs to no saved game, such as volumes and key
// bindings. It writes them as encoding/json does, to settings.json beside the slots, in one step
// and at once. They may take 1 MiB.
func (s *Slots) SaveSettings(settings any) error {
	data, err := json.MarshalIndent(settings, "", "\t")
	if err == nil && len(data) >= settingsLimit {
		err = errSettingsTooLarge
	}
	if err == nil {
		err = s.queue(s.settingsPath(), append(data, '\n'))()
	}
	if err != nil {
		return fmt.Errorf("save: writing %s: %w", s.settingsPath(), err)
	}
	return nil
}

// LoadSettings reads what [Slots.SaveSettings] wrote into the value that settings points at. Fill
// that with the defaults first: it keeps what the file leaves out, and all of them if there is no
// file yet, which is no error. A field of the wrong type is an error, and the others are still read.
func (s *Slots) LoadSettings(settings any) error {
	data, err := s.readSettings()
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), settings) // an editor may add that mark
	}
	if err != nil {
		return fmt.Errorf("save: reading %s: %w", s.settingsPath(), err)
	}
	return nil
}

var errSettingsTooLarge = errors.New("the settings take more than 1 MiB")

func (s *Slots) settingsPath() string { return filepath.Join(s.dir, settingsFile) }

func (s *Slots) readSettings() ([]byte, error) {
	s.files.RLock()
	defer s.files.RUnlock()
	f, err := openPatiently(s.settingsPath(), time.Now().Add(patience))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, settingsLimit+1))
	if len(data) > settingsLimit {
		err = errSettingsTooLarge
	}
	return data, errors.Join(err, f.Close())
}
