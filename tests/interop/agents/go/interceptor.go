//go:build guard

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"agent/auth"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// With AUTH=interceptor, nothing guards HTTP. The SDK's own call interceptor asks the exported
// verifier, so JSON-RPC refuses with HTTP 200 and the code -31401 or -31403.
func init() {
	if os.Getenv("AUTH") != "interceptor" {
		return
	}
	verifier, err := auth.NewVerifier()
	if err != nil {
		log.Fatal(err)
	}
	newHandler = func(executor a2asrv.AgentExecutor, options ...a2asrv.RequestHandlerOption) a2asrv.RequestHandler {
		return a2asrv.NewHandler(executor, append(options, a2asrv.WithCallInterceptors(interceptor{verifier: verifier}))...)
	}
	declareSecurity = auth.DeclareSecurity
	scopesOf = auth.Scopes
}

type interceptor struct {
	a2asrv.PassthroughCallInterceptor
	verifier *auth.Verifier
}

func (i interceptor) Before(ctx context.Context, call *a2asrv.CallContext, _ *a2asrv.Request) (context.Context, any, error) {
	headers, _ := call.ServiceParams().Get("Authorization")
	scheme, token, _ := strings.Cut(strings.Join(headers, ","), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ctx, nil, a2a.ErrUnauthenticated
	}
	claims, err := i.verifier.Verify(token)
	if errors.Is(err, auth.ErrInsufficientScope) {
		return ctx, nil, a2a.ErrUnauthorized
	} else if err != nil {
		return ctx, nil, a2a.ErrUnauthenticated
	}
	name := fmt.Sprintf("[%q,%q]", claims["iss"], claims["sub"])
	call.User = a2asrv.NewAuthenticatedUser(name, map[string]any{"claims": map[string]any(claims)})
	return ctx, nil, nil
}
