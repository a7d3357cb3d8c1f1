package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/lambda"
	"github.com/assay-verify/assay/web"
)

func serveCommand() *cobra.Command {
	var addr, data, publicURL string
	var policy policyFlags
	var keep retention
	var jobMemory memorySize
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web page, and the service that records verifications",
		Long: `Serve the web page, and the service that records verifications, on this machine. No AWS account is needed.

Files that are dropped on the page stay in the browser unless you send them. The service
accepts the access token in ASSAY_TOKEN; if that is not set, it makes one and prints it.
It also accepts the tokens that assay token adds.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			limitMallocArenas()
			chosen, err := policy.load()
			if err != nil {
				return err
			}
			public, err := url.Parse(publicURL)
			if err != nil || publicURL != "" && (public.Host == "" || !strings.HasPrefix(public.Scheme, "http")) {
				return errors.New("--public-url must be an address such as https://assay.example.org")
			}
			mux := http.NewServeMux()
			mux.Handle("/", pageOrErrorHandler())
			given := os.Getenv("ASSAY_TOKEN")
			log := slog.New(slog.NewTextHandler(os.Stderr, nil))
			settings := lambda.Settings{Policy: chosen, Token: given, Log: log, PublicURL: publicURL, KeepUploads: time.Duration(keep), JobMemory: cmp.Or(int64(jobMemory), lambda.DefaultJobMemory())}
			switch service, err := lambda.Open(data, settings); {
			case errors.Is(err, lambda.ErrInUse) && !cmd.Flags().Changed("data"):
				terminal.Say(os.Stderr, err.Error()+", so this one serves only the page; choose another folder with --data")
			case err != nil:
				return err
			default:
				defer service.Close()
				mux.Handle("/v1/", service)
				mux.Handle("/uploads/", service)
				if given == "" {
					// Scripts read the token from the first line of standard output, so the explanation goes elsewhere.
					fmt.Fprintln(cmd.ErrOrStderr(), "The page needs no token to check files. The token is only for recording results.")
					fmt.Fprintf(cmd.OutOrStdout(), "The service's token is ASSAY_TOKEN=%s\n", service.Token)
				}
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return serve(ctx, addr, lambda.GuardAndLog(mux, log, public.Hostname()), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 takes a free one")
	cmd.Flags().StringVar(&publicURL, "public-url", "", "the `URL` of a reverse proxy: accept requests for it, and start public links with it")
	cmd.Flags().StringVar(&data, "data", defaultData(), "keep uploads, results and tokens in `DIR`")
	cmd.Flags().Var(&keep, "keep-uploads", "delete an upload's bytes this `DURATION` after its result is final, such as 30d or 12h; without it they stay")
	cmd.Flags().Var(&jobMemory, "job-memory", "let one verification use `SIZE` of memory, such as 2GiB (default: a quarter of the memory)")
	policy.register(cmd.Flags())
	cmd.Flags().SortFlags = false
	return cmd
}

func defaultData() string {
	folder, _ := os.UserConfigDir() // without a home, the working folder serves
	return filepath.Join(folder, "assay", "service")
}

func pageOrErrorHandler() http.Handler {
	page, err := web.Handler()
	if err == nil {
		return page
	}
	terminal.Say(os.Stderr, err.Error())
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, err.Error(), http.StatusNotFound) })
}

// serve answers requests until ctx ends, and lets those under way finish.
func serve(ctx context.Context, addr string, handler http.Handler, out io.Writer) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	_, _ = fmt.Fprintf(out, "The page is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	// Browsers open connections that they never use; outwaiting those is no failure.
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}
