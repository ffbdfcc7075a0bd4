// Decides each line of tokens.txt with golang-jwt. See ../harness.js for the protocol.
// It is a test because Go reads the clock past libfaketime, and only a test can use synctest.

package auth

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func verifier() func(string) (any, error) {
	if os.Getenv("MODE") == "exported" {
		exported := must(NewVerifier())
		return func(token string) (any, error) { return exported.Verify(token) }
	}
	keys := must(keyfunc.NewJWKSetJSON(must(os.ReadFile("jwks.json"))))
	return func(token string) (any, error) { return jwt.Parse(token, keys.Keyfunc) }
}

func decide() {
	verify := verifier()
	for _, token := range strings.Fields(string(must(os.ReadFile("tokens.txt")))) {
		if _, err := verify(token); err != nil {
			fmt.Println("reject")
		} else {
			fmt.Println("accept")
		}
	}
}

func TestHarness(t *testing.T) {
	instant, frozen := os.LookupEnv("FROZEN_AT")
	if !frozen {
		decide()
		return
	}
	synctest.Test(t, func(*testing.T) {
		time.Sleep(time.Until(must(time.Parse(time.DateTime, instant))))
		decide()
	})
}
