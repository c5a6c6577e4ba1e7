//go:build !unix

package cache

// makePrivate has nothing to do: Windows keeps a user's cache folder private.
func makePrivate(string) error { return nil }
