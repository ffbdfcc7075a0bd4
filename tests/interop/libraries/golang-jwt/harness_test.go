// Decides each line of stdin with golang-jwt. See ../harness.js for the protocol.
// It is a test because Go reads the clock past libfaketime, and only a test can use synctest.

package auth

import (
	"bufio"
	"errors"
	"fmt"
	"os"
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
		exported, err := NewVerifier()
		if err != nil {
			return func(string) (any, error) { return nil, err }
		}
		return func(token string) (any, error) { return exported.Verify(token) }
	}
	keys := must(keyfunc.NewJWKSetJSON(must(os.ReadFile("jwks.json"))))
	return func(token string) (any, error) { return jwt.Parse(token, keys.Keyfunc) }
}

func decide() {
	verify := verifier()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch _, err := verify(lines.Text()); {
		case err == nil:
			fmt.Println("accept")
		case errors.Is(err, ErrInsufficientScope):
			fmt.Println("forbid")
		case errors.Is(err, ErrKeysUnavailable):
			fmt.Println("unavailable")
		default:
			fmt.Println("reject")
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
