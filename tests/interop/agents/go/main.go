// An agent on the official Go SDK. It has no guard, unless guarded.go or interceptor.go gives it one.
package main

import (
	"context"
	"encoding/json"
	"iter"
	"log"
	"net/http"
	"os"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/push"
)

var address = "127.0.0.1:" + os.Getenv("PORT")

// The places where a guard is wired in.
var (
	newHandler      = a2asrv.NewHandler
	guard           = func(next http.Handler) http.Handler { return next }
	declareSecurity = func(*a2a.AgentCard) {}
	scopesOf        = func(*a2asrv.User) []string { return nil }
)

func main() {
	handler := newHandler(a2asrv.AgentExecutorFunc(execute),
		a2asrv.WithPushNotifications(push.NewInMemoryStore(), silentSender{}),
		a2asrv.WithExtendedAgentCard(card("payment", "refund")),
	)
	mux := http.NewServeMux()
	mux.HandleFunc(a2asrv.WellKnownAgentCardPath, serveCard)
	mux.Handle("/a2a/jsonrpc", a2asrv.NewJSONRPCHandler(handler))
	mux.Handle("/a2a/rest/", http.StripPrefix("/a2a/rest", a2asrv.NewRESTHandler(handler)))
	mux.Handle("/v0/jsonrpc", a2av0.NewJSONRPCHandler(handler))
	mux.Handle("/v0/rest/", http.StripPrefix("/v0/rest", a2av0.NewRESTHandler(handler)))
	log.Fatal(http.ListenAndServe(address, guard(mux)))
}

// The SDK's Card for both versions at once has no security scheme in the form of 1.0.
func serveCard(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get(a2a.SvcParamVersion) == string(a2a.Version) {
		a2asrv.NewStaticAgentCardHandler(card("payment")).ServeHTTP(w, r)
	} else {
		a2asrv.NewAgentCardHandler(a2av0.NewStaticAgentCardProducer(card("payment"))).ServeHTTP(w, r)
	}
}

func card(skills ...string) *a2a.AgentCard {
	origin := "http://" + address
	card := &a2a.AgentCard{
		Name:        "payments-agent",
		Description: "Takes payments.",
		Version:     "1.0.0",
		SupportedInterfaces: []*a2a.AgentInterface{
			{URL: origin + "/a2a/jsonrpc", ProtocolBinding: a2a.TransportProtocolJSONRPC, ProtocolVersion: a2a.Version},
			{URL: origin + "/a2a/rest", ProtocolBinding: a2a.TransportProtocolHTTPJSON, ProtocolVersion: a2a.Version},
			{URL: origin + "/v0/jsonrpc", ProtocolBinding: a2a.TransportProtocolJSONRPC, ProtocolVersion: a2av0.Version},
			{URL: origin + "/v0/rest", ProtocolBinding: a2a.TransportProtocolHTTPJSON, ProtocolVersion: a2av0.Version},
		},
		Capabilities:       a2a.AgentCapabilities{Streaming: true, PushNotifications: true, ExtendedAgentCard: true},
		DefaultInputModes:  []string{"text/plain"},
		DefaultOutputModes: []string{"text/plain"},
	}
	for _, name := range skills {
		skill := a2a.AgentSkill{ID: name, Name: name, Description: "Makes a " + name + ".", Tags: []string{"payments"}}
		card.Skills = append(card.Skills, skill)
	}
	declareSecurity(card)
	return card
}

// With the text "work", the task runs until it is cancelled.
func execute(ctx context.Context, call *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		record(call.User)
		if call.StoredTask == nil && !yield(a2a.NewSubmittedTask(call, call.Message), nil) {
			return
		}
		switch call.Message.Parts[0].Text() {
		case "wait":
			yield(a2a.NewStatusUpdateEvent(call, a2a.TaskStateInputRequired, nil), nil)
		case "work":
			<-ctx.Done()
		default:
			yield(a2a.NewStatusUpdateEvent(call, a2a.TaskStateCompleted, nil), nil)
		}
	}
}

func record(caller *a2asrv.User) {
	scopes := append([]string{}, scopesOf(caller)...)
	slices.Sort(scopes)
	file, err := os.OpenFile("executions.jsonl", os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	if err := json.NewEncoder(file).Encode(map[string]any{"caller": caller.Name, "scopes": scopes}); err != nil {
		log.Fatal(err)
	}
}

type silentSender struct{}

func (silentSender) SendPush(context.Context, *a2a.PushConfig, a2a.Event) error { return nil }
