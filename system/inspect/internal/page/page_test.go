package page_test

import (
	"io/fs"
	"path"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/inspect/internal/page"
)

func sources(t *testing.T) map[string]string {
	t.Helper()
	names, err := fs.Glob(page.Files(), "*")
	require.NoError(t, err)
	texts := map[string]string{}
	for _, name := range names {
		text, err := fs.ReadFile(page.Files(), name)
		require.NoError(t, err)
		texts[name] = string(text)
	}
	require.Contains(t, texts, "index.html")
	return texts
}

func TestThePageLoadsAllItsFilesAndNoOthers(t *testing.T) {
	loads := regexp.MustCompile(`(?:\b(?:src|href)=|\bfrom |@import |url\()"(?:\./)?([^"]+\.\w+|[^"]*//[^"]*)"`)
	texts := sources(t)
	loaded := map[string]bool{"index.html": true}
	for name, text := range texts {
		for _, match := range loads.FindAllStringSubmatch(text, -1) {
			_, embedded := texts[match[1]]
			assert.True(t, embedded, "%s loads %s", name, match[1])
			loaded[match[1]] = true
		}
	}
	for name := range texts {
		assert.True(t, loaded[name], "nothing loads %s", name)
	}
}

func TestThePageNeverTurnsTextIntoMarkupOrCode(t *testing.T) {
	forbidden := map[string]*regexp.Regexp{
		".js":   regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|setHTML|DOMParser|createContextualFragment|document\.write|srcdoc|\beval\(|new Function`),
		".html": regexp.MustCompile(`\sstyle=|<style|\son\w+=|<script[^>]*>[^<]`),
	}
	for name, text := range sources(t) {
		if pattern := forbidden[path.Ext(name)]; pattern != nil {
			assert.Empty(t, pattern.FindAllString(text, -1), name)
		}
	}
}
