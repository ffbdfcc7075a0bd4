//go:build guard

package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"

	"agent/auth"

	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
)

// Wires the guard as the head of guard.go says. A test can make a mistake in that: OMIT names what
// to leave out, and STORE=shared gives a task store that knows no owners.
func init() {
	if os.Getenv("AUTH") == "interceptor" {
		return
	}
	var store taskstore.Store
	if os.Getenv("STORE") == "shared" {
		everyone := func(context.Context) (string, error) { return "everyone", nil }
		store = taskstore.NewInMemory(&taskstore.InMemoryStoreConfig{Authenticator: everyone})
	}
	omitted := strings.Split(os.Getenv("OMIT"), ",")
	if !slices.Contains(omitted, "NewHandler") {
		newHandler = func(executor a2asrv.AgentExecutor, options ...a2asrv.RequestHandlerOption) a2asrv.RequestHandler {
			return auth.NewHandler(executor, store, options...)
		}
	}
	if !slices.Contains(omitted, "Guard") {
		guard = func(next http.Handler) http.Handler {
			guarded, err := auth.Guard(next)
			if err != nil {
				log.Fatal(err)
			}
			return guarded
		}
	}
	if !slices.Contains(omitted, "DeclareSecurity") {
		declareSecurity = auth.DeclareSecurity
	}
	scopesOf = auth.Scopes
}
