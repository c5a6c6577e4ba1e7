package scenario

import (
	"bytes"
	"sync"
)

// memo remembers what was made from a file's bytes, so that a parent or a seed
// that many scenarios share is parsed once. An entry counts only while the bytes
// are the same, so a memo changes no result.
type memo[K comparable, V any] struct {
	// room is the number of bytes of files at which the memo starts afresh.
	room int

	mu      sync.Mutex
	used    int
	entries map[K]remembered[V]
}

type remembered[V any] struct {
	data []byte
	made func() V
}

func (m *memo[K, V]) get(key K, data []byte, parse func() V) V {
	const overhead = 1 << 10
	m.mu.Lock()
	entry, ok := m.entries[key]
	if !ok || !bytes.Equal(entry.data, data) {
		if m.used += len(data) + overhead; m.entries == nil || m.used > m.room {
			m.entries, m.used = map[K]remembered[V]{}, len(data)+overhead
		}
		entry = remembered[V]{data, sync.OnceValue(parse)}
		m.entries[key] = entry
	}
	m.mu.Unlock()
	return entry.made()
}
