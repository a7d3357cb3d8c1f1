package lambda

import (
	"cmp"
	"context"
	"crypto"
	"errors"
	"log/slog"
	"net/http"
	"path/filepath"
	"time"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/access"
	"github.com/assay-verify/assay/lambda/internal/api"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/local"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// ErrInUse is the error, wrapped, that [Open] and [Repair] return if a service is already running on the folder.
var ErrInUse = local.ErrInUse

// ownToken is the name under which results and the log record the use of [Local.Token].
const ownToken = "serve"

// Local is a running service that keeps its data in a folder. Send it the requests for /v1/ and /uploads/.
// GET /v1/openapi.json describes its routes.
type Local struct {
	http.Handler
	// Token is accepted until the service is closed, in addition to the tokens in [LocalTokens]. It is not stored.
	Token string
	close func() error
}

// Settings configures [Open]. The zero value of each field is a working default.
type Settings struct {
	// Policy says whom the service trusts, and what it allows or requires. It applies to every bundle.
	Policy core.Policy
	// Token becomes [Local.Token]. If it is empty, Open makes a random one.
	Token string
	// Log receives a line for each request and each result. If it is nil, [slog.Default] does.
	Log *slog.Logger
	// PublicURL is the address of a reverse proxy in front of the service, if there is one. Links to published results start with it.
	PublicURL string
	// KeepUploads is how long an uploaded file is kept after its result is final. If it is 0, uploads are never deleted.
	KeepUploads time.Duration
	// JobMemory is how many bytes one verification may use. If it is set, the service starts
	// your executable again to verify bundles in child processes, so main must call [RunIfWorker] first.
	// If it is 0, bundles are verified in this process, with no limit.
	JobMemory int64
}

// Open starts a service that keeps its uploads, results, tokens and signing key in a folder, which it
// creates if necessary. It resumes any verification that was unfinished when the service last stopped.
// It does not listen on any address: pass the result to an HTTP server.
func Open(folder string, s Settings) (*Local, error) {
	log := cmp.Or(s.Log, slog.Default())
	policy, err := s.Policy.Canonical()
	if err != nil {
		return nil, err
	}
	data, err := local.OpenFolder(folder, log)
	if err != nil {
		return nil, err
	}
	records, bucket, key := data.Records, data.Bucket, data.Key
	stopCleaning := data.StartCleaning(s.KeepUploads)
	jobs := &job.Runner{
		Bucket: bucket, Records: records, Log: log, Workers: s.workers(),
		Policy:   func(context.Context) (core.Policy, error) { return policy, nil },
		Key:      func(context.Context) (crypto.Signer, error) { return key, nil },
		Announce: func(context.Context, result.Result) error { return nil }, // Only AWS has an event bus. Here each result is just logged.
	}
	worker, err := local.StartWorker(jobs, local.Attempts(filepath.Join(folder, "attempts")))
	l := &Local{Token: cmp.Or(s.Token, access.NewToken(ownToken)), close: func() error {
		worker.Stop()
		jobs.Workers.Close()
		stopCleaning()
		return data.Close()
	}}
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}

	mux := http.NewServeMux()
	mux.Handle("PUT /uploads/", bucket)
	mux.Handle("/", (&api.Service{Jobs: jobs, PageURL: s.PublicURL, CheckStorage: data.CheckKeyFile, Publications: local.Publications(filepath.Join(folder, "published")), Admit: func(ctx context.Context, given string) (string, error) {
		if access.Same(given, l.Token) {
			return ownToken, nil
		}
		return access.Admit(ctx, LocalTokens(folder).grants, given)
	}}).Handler())
	l.Handler = mux
	return l, nil
}

// Close stops the verifications that are running, and unlocks the folder.
func (l *Local) Close() error { return l.close() }
