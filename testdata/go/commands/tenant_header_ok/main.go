package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
)

type tenantKey struct{}

type Tenant struct{ Name string }

func withTenant(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx := r.Context()
		if name := r.Header.Get("X-Tenant"); name != "" {
			ctx = context.WithValue(ctx, tenantKey{}, &Tenant{name})
		} else {
			http.Error(w, "no tenant", 400)
			return
		}
		next(w, r.WithContext(ctx))
	}
}

func home(w http.ResponseWriter, r *http.Request) {
	t, _ := r.Context().Value(tenantKey{}).(*Tenant)
	fmt.Fprintln(w, "hello", t.Name)
}

func main() {
	r := &http.Request{Header: http.Header{}}
	if len(os.Args) > 1 {
		r.Header.Set("X-Tenant", os.Args[1])
	}
	rec := httptest.NewRecorder()
	withTenant(home)(rec, r)
	fmt.Println(rec.Code)
}
