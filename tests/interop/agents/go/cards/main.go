// What the SDK makes of each Card in question.json. Its HTTP client is a stub.
package main

import (
	"context"
	"crypto"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"
	"github.com/a2aproject/a2a-go/v2/a2acrypto"
)

type job struct{ Card, Kid string }

type answer struct {
	Usable    bool                    `json:"usable"`
	Verifies  bool                    `json:"verifies"`
	Resolves  bool                    `json:"resolves"`
	Signature *a2a.AgentCardSignature `json:"signature,omitempty"`
}

var keys = map[string]crypto.Signer{}

func (j job) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(j.Card))}, nil
}

func publicKey(_ context.Context, kid string) (crypto.PublicKey, error) {
	if key, ok := keys[kid]; ok {
		return key.Public(), nil
	}
	return nil, errors.New("unknown key")
}

func isUsable(ctx context.Context, card *a2a.AgentCard) bool {
	defer func() { _ = recover() }()
	_, err := a2aclient.NewFromCard(ctx, card)
	return err == nil
}

func (j job) answer(ctx context.Context) (result answer) {
	resolver := agentcard.NewResolver(&http.Client{Transport: j})
	if card, err := resolver.Resolve(ctx, "https://agent.example"); err == nil {
		result.Usable = isUsable(ctx, card)
		resolver.Verifier = a2acrypto.NewVerifier(a2acrypto.VerifierConfig{KeyResolver: a2acrypto.KeyResolverFunc(publicKey)})
		_, err = resolver.Resolve(ctx, "https://agent.example")
		result.Resolves = err == nil
		result.Verifies = err == nil && len(card.Signatures) > 0
	}
	if j.Kid != "" {
		signer := must(a2acrypto.NewSigner(a2acrypto.SignerConfig{PrivateKey: keys[j.Kid], KeyID: j.Kid}))
		result.Signature, _ = signer.Sign(ctx, json.RawMessage(j.Card))
	}
	return result
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	var question struct {
		Keys map[string]struct{ Pem string }
		Jobs []job
	}
	must(0, json.Unmarshal(must(os.ReadFile("question.json")), &question))
	for kid, key := range question.Keys {
		block, _ := pem.Decode([]byte(key.Pem))
		keys[kid] = must(x509.ParsePKCS8PrivateKey(block.Bytes)).(crypto.Signer)
	}
	answers := make([]answer, len(question.Jobs))
	for index, job := range question.Jobs {
		answers[index] = job.answer(context.Background())
	}
	must(0, os.WriteFile("answers.json", must(json.Marshal(answers)), 0o644))
}
