//go:build orrery_release

package hookcheck

const listsMethods = false
