package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

const (
	attempts = 3
	// A service that says it is busy is likelier to recover soon than one that fails, so it gets more attempts.
	attemptsWhileBusy = 7
	firstRetryPause   = 250 * time.Millisecond
	// The client gives up at once if it is asked to wait longer than this.
	longestRetryAfter = 5 * time.Minute
)

// A busyError stands for a response with the status 429 or 503, and holds the pause that the response asks for.
type busyError struct {
	error
	retryAfter time.Duration
}

func (b busyError) Unwrap() error { return b.error }

// sendWithRetries makes a new request for each attempt, because a body can be read only once.
func (c Client) sendWithRetries(ctx context.Context, newRequest func() (*http.Request, error)) ([]byte, error) {
	for attempt, pause := 1, firstRetryPause; ; attempt, pause = attempt+1, 2*pause {
		request, err := newRequest()
		if err != nil {
			return nil, err
		}
		data, err := c.send(request)
		busy, isBusy := errors.AsType[busyError](err)
		limit := attempts
		if isBusy {
			limit = attemptsWhileBusy
		}
		if !errors.Is(err, ErrLater) || attempt >= limit || busy.retryAfter > longestRetryAfter {
			return data, orCancelled(ctx, err)
		}
		// The random part keeps clients that were turned away together from coming back together.
		if ended := sleep(ctx, max(pause, busy.retryAfter)+rand.N(pause/2)); ended != nil {
			if !errors.Is(err, ended) {
				err = fmt.Errorf("%w before the next attempt: %w", ended, err)
			}
			return nil, orCancelled(ctx, err)
		}
	}
}

// orCancelled replaces an [ErrLater] if the caller has cancelled the call, since they do not want it repeated.
func orCancelled(ctx context.Context, err error) error {
	if !errors.Is(err, ErrLater) || !errors.Is(ctx.Err(), context.Canceled) {
		return err
	}
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return fmt.Errorf("%w: %w", context.Canceled, cause)
	}
	return context.Cause(ctx)
}

// parseRetryAfter reads both forms of the header: a number of seconds, and a date.
func parseRetryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	return 0
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
