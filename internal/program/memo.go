package program

import "sync"

// memo keeps the results of work that succeeded. Callers with one key wait for
// each other, so that the work is done once.
type memo[K comparable, V any] struct{ cells sync.Map }

type memoCell[V any] struct {
	sync.Mutex
	value V
	done  bool
}

func (m *memo[K, V]) get(key K, work func() (V, error)) (V, error) {
	stored, _ := m.cells.LoadOrStore(key, &memoCell[V]{})
	cell := stored.(*memoCell[V])
	cell.Lock()
	defer cell.Unlock()
	if cell.done {
		return cell.value, nil
	}
	value, err := work()
	cell.value, cell.done = value, err == nil
	return value, err
}
