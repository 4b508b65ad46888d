// Package docs holds Orrery's manual, and the tests that keep its snippets and links true.
package docs
