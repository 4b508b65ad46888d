package scenefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/advice/stock"
	"github.com/orrery-ecs/orrery/internal/registry"
)

// learnNames indexes the components by every name that a file may give them.
func (l *loader) learnNames() {
	l.entries = l.store.Components().Entries()
	var others, stocks []*registry.Entry
	for _, entry := range l.entries {
		l.componentNames.Add(entry.Name, entry)
		for _, name := range entry.Former {
			l.componentNames.Add(name, entry)
		}
		switch {
		case len(entry.Aliases) == 0:
		case stock.PluginOf(entry.Type) == "":
			others = append(others, entry)
		default:
			stocks = append(stocks, entry)
		}
	}
	// A later release may add stock aliases, which must not take a name out of use.
	l.learnAliases(others, others)
	l.learnAliases(stocks, slices.Concat(others, stocks))
}

// learnAliases adds those aliases of entries that are neither a name already nor a rival's too.
func (l *loader) learnAliases(entries, rivals []*registry.Entry) {
	for _, entry := range entries {
		for _, alias := range entry.Aliases {
			contests := func(rival *registry.Entry) bool { return rival != entry && hasAlias(rival, alias) }
			if len(l.componentNames.Fits(alias)) == 0 && !slices.ContainsFunc(rivals, contests) {
				l.componentNames.Add(alias, entry)
				l.aliases.Add(alias, entry)
			}
		}
	}
}

func hasAlias(entry *registry.Entry, name string) bool {
	return slices.ContainsFunc(entry.Aliases, func(alias string) bool { return strings.EqualFold(alias, name) })
}

// isOnlyAlias reports whether name found entry by an alias.
func (l *loader) isOnlyAlias(entry *registry.Entry, name string) bool {
	return len(entry.Aliases) > 0 && len(l.aliases.Fits(name)) > 0
}

// fits reports whether what a file gave under an alias is a value of entry, and warns if not.
// The file may be older than the alias and mean something else by it, and must still load.
func (l *loader) fits(entry *registry.Entry, alias string, n *hujson.Value) bool {
	if l.strict {
		return true // Each misfit is an error anyway.
	}
	var wrong, strange []Error
	l.trial.Resolve, l.trial.Lenient = l.resolve, true
	l.trial.Fail = func(offset int, field string, err error) {
		wrong = append(wrong, Error{offset: offset, Field: field, Err: err})
	}
	l.trial.Warn = func(offset int, field string, err error) {
		if field == entry.Name {
			strange = append(strange, Error{offset: offset, Field: field, Err: err})
		}
	}
	l.trial.Decode(entry.Name, n, entry.New())
	if object, ok := n.Value.(*hujson.Object); ok && len(strange) == len(object.Members) {
		wrong = append(wrong, strange...) // not one field is known
	}
	for _, misfit := range wrong {
		l.warn(misfit.offset, misfit.Field, fmt.Errorf("%w; so this %s is left out", misfit.Err, spelling.Quote(alias)))
	}
	return len(wrong) == 0
}

// componentHint tells a forgotten plugin or registration from a slip of the pen.
func (l *loader) componentHint(name string) string {
	if remedy := stock.RemedyForName(name); remedy != "" {
		return "; first " + remedy
	}
	if meant := l.shortFor(name); len(meant) > 0 {
		return " (did you mean " + strings.Join(meant, " or ") + "?)"
	}
	hint := spelling.Hint(name, &l.componentNames)
	if strings.HasPrefix(hint, spelling.Far) {
		hint += "; if it is your own, call entity.Register first" + stock.PluginHint(name)
	}
	return hint
}

// shortFor returns the quoted names of the components that have name as a contested alias,
// or after their plugin's.
func (l *loader) shortFor(name string) (meant []string) {
	for _, entry := range l.entries {
		_, bare, qualified := strings.Cut(entry.Name, ".")
		if hasAlias(entry, name) || qualified && strings.EqualFold(bare, name) {
			meant = append(meant, spelling.Quote(entry.Name))
		}
	}
	return meant
}
