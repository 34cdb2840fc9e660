// Package resources opens things, and does not always close them.
package resources

import (
	"bufio"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
)

func Never(name string) ([]byte, error) {
	f, err := os.Open(name) // want: leak
	if err != nil {
		return nil, err
	}
	return io.ReadAll(bufio.NewReader(f))
}

func OnStatus(c *http.Client, address string) ([]byte, error) {
	reply, err := c.Get(address) // warn: leak
	if err != nil {
		return nil, err
	}
	if reply.StatusCode != http.StatusOK {
		return nil, errors.New(reply.Status)
	}
	defer reply.Body.Close()
	return io.ReadAll(reply.Body)
}

func OnGreeting(address string) (net.Conn, error) {
	conn, err := net.Dial("tcp", address) // warn: leak
	if err != nil {
		return nil, err
	}
	if _, err := conn.Write([]byte("hello")); err != nil {
		return nil, err
	}
	return conn, nil
}

func OnScan(db *sql.DB) (sum int, err error) {
	rows, err := db.Query("select n from t") // want: leak
	if err != nil {
		return 0, err
	}
	for rows.Next() {
		var n int
		if err := rows.Scan(&n); err != nil {
			return 0, err
		}
		sum += n
	}
	return sum, nil
}

// The rest is correct.

func Deferred(name string) (text []byte, err error) {
	f, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	return io.ReadAll(f)
}

func Wrapped(name string) (*bufio.Reader, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return bufio.NewReader(f), nil
}

type Log struct{ file *os.File }

func (l *Log) Open(name string) error {
	f, err := os.Create(name)
	if err == nil {
		l.file = f
	}
	return err
}

func drain(body io.ReadCloser) { _ = body.Close() }

func ByHelper(address string) int {
	reply, err := http.Get(address)
	if err != nil {
		return 0
	}
	drain(reply.Body)
	return reply.StatusCode
}

func ToTheEnd(db *sql.DB) (n int) {
	rows, err := db.Query("select 1")
	if err != nil {
		return 0
	}
	for rows.Next() {
		n++
	}
	return n
}
