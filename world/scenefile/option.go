package scenefile

import "github.com/orrery-ecs/orrery/entity"

// Option configures [Load] or [Write]. Each ignores the options of the other.
type Option func(*settings)

type settings struct {
	file, prefix, sceneName string
	parent                  entity.Entity
	strict                  bool
	prefabsToWrite          *map[string]*entity.Prefab // a pointer, so that settings stays comparable
}

// settingsOf applies the options. The file is the reader or the writer.
func settingsOf(file any, opts []Option) settings {
	var s settings
	if named, ok := file.(interface{ Name() string }); ok {
		s.file = named.Name()
	}
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

// WithFileName names the file in errors and warnings. An [os.File] gives its own name.
func WithFileName(name string) Option { return func(s *settings) { s.file = name } }

// WithPrefix has Load put prefix before the name of each entity, so that a file can
// be loaded more than once. Each copy's references point at its own members.
func WithPrefix(prefix string) Option { return func(s *settings) { s.prefix = prefix } }

// WithParent has Load make the entities that have no parent in the file children of
// parent, so that they move and die with it.
func WithParent(parent entity.Entity) Option { return func(s *settings) { s.parent = parent } }

// Strict has Load treat every warning as an error.
func Strict() Option { return func(s *settings) { s.strict = true } }

// WithSceneName has Write give the file a "name", which loads as [Result.Name].
func WithSceneName(name string) Option { return func(s *settings) { s.sceneName = name } }

// WithPrefabs has Write put prefabs in the file under their names, with their children and
// references, so that they load as [Result.Prefabs].
func WithPrefabs(prefabs map[string]*entity.Prefab) Option {
	return func(s *settings) { s.prefabsToWrite = &prefabs }
}
