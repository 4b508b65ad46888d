// Package kept helps plugins to gather the state that they keep in saves and snapshots.
package kept

// List returns list, or nil if that is empty, so that a checksum cannot tell a list that was
// emptied from one never filled.
func List[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}
