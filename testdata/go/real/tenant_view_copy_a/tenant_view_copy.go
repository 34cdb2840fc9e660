// Package tenant_view_copy_a is a client of a blob store.
package tenant_view_copy_a

import "sync"

type meter struct {
	mu   sync.Mutex
	used map[string]int
}

func (m *meter) add(tenant string, n int) {
	m.mu.Lock() // warn: null-deref
	defer m.mu.Unlock()
	m.used[tenant] += n
}

func (m *meter) reset() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.used)
}

type core struct {
	guard  sync.Mutex
	tenant string
	region string
	blobs  *sync.Map
	quota  *meter
}

// fork copies all but the lock.
func (c *core) fork() *core {
	c.guard.Lock()
	defer c.guard.Unlock()
	return &core{
		tenant: c.tenant,
		region: c.region,
		blobs:  c.blobs,
	}
}

// Store keeps blobs.
type Store struct{ *core }

// Open makes a store.
func Open(region string) *Store {
	s := &Store{&core{region: region, blobs: new(sync.Map)}}
	s.quota = &meter{used: map[string]int{}}
	return s
}

// For gives a view of the store for one tenant.
func (s *Store) For(tenant string) *Store {
	view := &Store{s.fork()}
	view.tenant = tenant
	return view
}

// Put saves a blob.
func (s *Store) Put(name string, data []byte) {
	s.quota.add(s.tenant, len(data))
	s.blobs.Store(s.tenant+"/"+name, data)
}

// Close ends the accounting.
func (s *Store) Close() {
	if s.quota != nil {
		s.quota.reset()
	}
}
