package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
)

type admin struct{ banner string }

func (a *admin) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	io.WriteString(w, a.banner)
}

type site struct{ admin *admin }

func (s site) route(path string) http.Handler {
	if path == "/admin" && s.admin != nil {
		return s.admin
	}
	return nil
}

func main() {
	var s site
	if len(os.Args) > 1 {
		s.admin = &admin{os.Args[1]}
	}
	for _, p := range []string{"/", "/admin"} {
		rec := httptest.NewRecorder()
		if h := s.route(p); h != nil {
			h.ServeHTTP(rec, &http.Request{})
		}
		fmt.Println(p, rec.Body.Len())
	}
}
