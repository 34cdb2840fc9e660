package catalog

import (
	"strings"
)

type Config struct{ CacheSize int }

type cache interface{ get(string) (string, bool) }

type memory struct{ entries map[string]string }

func (m *memory) get(k string) (string, bool) {
	v, ok := m.entries[k]
	return v, ok
}

func newMemory(size int) *memory {
	if size <= 0 {
		return nil
	}
	return &memory{entries: map[string]string{}}
}

type service struct{ cache cache }

func Title(c Config, sku string) string {
	var s service
	if m := newMemory(c.CacheSize); m != nil {
		s.cache = m
	}
	if s.cache != nil {
		if v, ok := s.cache.get(sku); ok {
			return v
		}
	}
	return strings.ToUpper(sku)
}
