package lambda_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/assay-verify/assay/lambda"
	"github.com/assay-verify/assay/lambda/client"
)

// This example runs the service, gives a CI job a token of its own, and later revokes the token.
func Example() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "assay-example")
	check(err)
	defer os.RemoveAll(folder)

	service, err := lambda.Open(folder, lambda.Settings{Log: slog.New(slog.DiscardHandler)})
	check(err)
	defer service.Close()
	// This server listens on 127.0.0.1. A real program would pass the handler to an http.Server.
	server := httptest.NewServer(lambda.Guard(service))
	defer server.Close()

	tokens := lambda.LocalTokens(folder)
	token, err := tokens.Add(ctx, "ci")
	check(err)

	ci := client.Client{URL: server.URL, Token: token}
	content := strings.NewReader("a log that comes with no checksum\n")
	started, err := ci.Upload(ctx, client.Upload{Name: "run.log", Content: content, Size: content.Size()})
	check(err)
	result, _, err := ci.Report(ctx, started.ID)
	check(err)
	fmt.Printf("sent by %s: %s\n", result.By, result.Verdict)

	check(tokens.Revoke(ctx, "ci"))
	_, _, err = ci.Report(ctx, started.ID)
	fmt.Println("the revoked token is refused:", err != nil)
	// Output:
	// sent by ci: unproven
	// the revoked token is refused: true
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
