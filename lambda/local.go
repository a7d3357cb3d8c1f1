// Package lambda is the service that verifies uploaded bundles and records the
// results. On AWS it runs as the program in bootstrap; this package runs it on
// one machine, manages its tokens, and is its client.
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

// ErrInUse says that another process serves from the same folder.
var ErrInUse = local.ErrInUse

// ownToken is the name of the token that is good for one run.
const ownToken = "serve"

// Local is the service on a folder. It answers under /v1/ and /uploads/.
type Local struct {
	http.Handler
	// Token is good for as long as it runs, beside those that are stored.
	Token string
	close func() error
}

// Settings says how the service on a folder runs. Each zero value is a working default.
type Settings struct {
	Policy core.Policy
	// Token is good for this run. An empty one has one made.
	Token string
	Log   *slog.Logger
	// PublicURL is where readers reach the service, if that is through a proxy. Links to published results start with it.
	PublicURL string
	// KeepUploads is how long an upload's bytes are kept after its result is final. 0 keeps them for ever.
	KeepUploads time.Duration
	// JobMemory is how many bytes one verification may use. If it is set, bundles are verified in
	// processes of this executable, which must call [RunIfWorker]. Otherwise they are verified in this process.
	JobMemory int64
}

// Open starts the service, and takes up any job that was left.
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
		Announce: func(context.Context, result.Result) error { return nil }, // there is no bus, and the log tells of each result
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

// Close stops the jobs, and releases the folder.
func (l *Local) Close() error { return l.close() }
