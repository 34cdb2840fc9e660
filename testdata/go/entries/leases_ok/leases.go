package leases

import (
	"errors"
	"fmt"
	"io"
)

type lease struct {
	owner    string
	released bool
}

func (l *lease) Close() error {
	l.released = true
	return nil
}

func grant(owner string, secs int) (*lease, error) {
	if secs > 3600 {
		return nil, errors.New("lease too long")
	}
	return &lease{owner: owner}, nil
}

func acquire(owner string, secs int) (io.Closer, error) { return grant(owner, secs) }

func Use(owner string, secs int) (err error) {
	c, failure := acquire(owner, secs)
	defer func() {
		if failure == nil {
			err = errors.Join(err, c.Close())
		}
	}()
	if failure != nil {
		return fmt.Errorf("lease for %s: %w", owner, failure)
	}
	return nil
}
