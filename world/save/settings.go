package save

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/internal/format/jsonc"
)

const (
	settingsFile = "settings.json"
	// settingsLimit is the most bytes that the file may have.
	settingsLimit = 1 << 20
	// mostSettingsFaults is how many fields an error names.
	mostSettingsFaults = 10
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
// file yet, which is no error. It panics unless settings is a pointer.
//
// A player may edit the file, with comments and trailing commas as in a scene file. A field that does not
// fit is an error that gives its line, and the other fields of the outermost object are still read.
func (s *Slots) LoadSettings(settings any) error {
	if v := reflect.ValueOf(settings); v.Kind() != reflect.Pointer || v.IsNil() {
		panic(fmt.Sprintf("save: LoadSettings got a %T; pass a pointer to the settings", settings))
	}
	data, err := s.readSettings()
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = decodeSettings(data, settings)
	}
	if err != nil {
		return fmt.Errorf("save: reading %s: %w", s.settingsPath(), err)
	}
	return nil
}

func decodeSettings(data []byte, settings any) error {
	var doc jsonc.Document
	var root *hujson.Value
	err := doc.Read(bytes.NewReader(data))
	if err == nil {
		root, err = doc.Open(&doc.Outline)
	}
	cursor := jsonc.Cursor{Text: doc.Text}
	placed := func(offset int, err error) error {
		line, _ := cursor.Place(offset)
		return fmt.Errorf("line %d: %w", line, err)
	}
	if syntax, ok := errors.AsType[*jsonc.Error](err); ok {
		return placed(syntax.Offset, err)
	} else if err != nil {
		return err
	}
	err = json.Unmarshal(jsonc.Standard(root), settings)
	object, isObject := root.Value.(*hujson.Object)
	if _, readsItself := settings.(json.Unmarshaler); err == nil || !isObject || readsItself {
		return err
	}
	// Package json gives up at some faults, such as an unknown key's name, so each member gets a try of its own.
	var faults []error
	for i, member := range object.Members {
		alone := hujson.Value{Value: &hujson.Object{Members: object.Members[i : i+1]}}
		if err := json.Unmarshal(jsonc.Standard(&alone), settings); err != nil && len(faults) < mostSettingsFaults {
			faults = append(faults, placed(member.Name.StartOffset, fmt.Errorf("%s: %w", jsonc.Describe(&member.Name), err)))
		}
	}
	return cmp.Or(errors.Join(faults...), err)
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
