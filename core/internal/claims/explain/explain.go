// Package explain finds out why a file does not have its stated digest, by converting the file and hashing the
// result. Being similar is never enough: a conversion must reproduce the digest exactly.
//
// The conversions undo what git, editors and formatters do. They run under fixed
// budgets, so every host reaches the same result.
package explain

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"hash"
	"io"
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/compression"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/report"
)

// The budgets for one file.
const (
	largestText       = 1 << 30
	largestJSON       = 16 << 20
	largestUnpacked   = 16 << 30
	unpackRatio       = 2000 // above what deflate can reach
	smallestUnpackCap = 64 << 20
	mostLineEnds      = 1 << 20
)

// sharedUnpackCap is divided among the files, so that many tiny ones cannot each unpack to smallestUnpackCap.
const sharedUnpackCap = 4 << 30

// Question asks whether a file could once have had a digest.
type Question struct {
	Algorithm digest.Algorithm
	Digest    string
	// Size is what the claim states, or negative.
	Size int64
}

// Answer is how a digest was reproduced.
type Answer struct {
	Cause report.Cause
	// Detail completes a sentence that starts with the file's name.
	Detail string
}

// Answers holds the answers that were found, keyed by digest.
type Answers map[string]Answer

// NeedsContent reports whether reading the file again could answer a question.
func NeedsContent(f *evidence.File, questions []Question) bool {
	return f.IsText && f.Size <= largestText || f.IsCompressed ||
		slices.ContainsFunc(questions, func(q Question) bool { return 0 < q.Size && q.Size < f.Size })
}

// Pointer answers for a Git LFS pointer, which needs no reading.
func Pointer(f *evidence.File) Answers {
	if f.Pointer == "" {
		return nil
	}
	return Answers{f.Pointer: {report.LFSPointer, "is a Git LFS pointer to the content that was hashed"}}
}

// A trial is one conversion, or a family of them, that is fed the file's bytes.
type trial interface {
	io.Writer
	finish()
}

// An inquiry collects the answers for the questions of one algorithm.
type inquiry struct {
	algorithm digest.Algorithm
	asked     map[string]bool
	sizes     []int64
	answers   Answers
	// sum and sumInHex are reused by asksFor.
	sum, sumInHex []byte
}

// asksFor reports whether a question has the hash's present digest. It makes no garbage, since most conversions explain nothing.
func (q *inquiry) asksFor(h hash.Hash) bool {
	q.sum = h.Sum(q.sum[:0])
	q.sumInHex = hex.AppendEncode(q.sumInHex[:0], q.sum)
	return q.asked[string(q.sumInHex)]
}

// offer records the digest that a conversion gave. Simpler conversions run first, so the first answer is kept.
func (q *inquiry) offer(sum string, cause report.Cause, detail func() string) {
	if _, answered := q.answers[sum]; q.asked[sum] && !answered {
		q.answers[sum] = Answer{cause, detail()}
	}
}

// File tries the conversions on one file, and answers the questions that it can. The budget for decompression is
// shared among all the files that have questions.
func File(ctx context.Context, f *evidence.File, content io.Reader, questions []Question, files int) (Answers, error) {
	answers := Answers{}
	var inquiries []*inquiry
	for _, question := range questions {
		if question.Digest == f.Digest(question.Algorithm) {
			continue // a conversion that changes nothing explains nothing
		}
		i := slices.IndexFunc(inquiries, func(q *inquiry) bool { return q.algorithm == question.Algorithm })
		if i < 0 {
			i, inquiries = len(inquiries), append(inquiries, &inquiry{algorithm: question.Algorithm, asked: map[string]bool{}, answers: answers})
		}
		inquiries[i].asked[question.Digest] = true
		inquiries[i].sizes = append(inquiries[i].sizes, question.Size)
	}

	source := &faultKeeper{Reader: content}
	stream := bufio.NewReaderSize(source, int(min(f.Size, 256<<10)))
	head, _ := stream.Peek(16) // a short file is fine, and source keeps a fault
	if method := compression.Of(head); method != nil {
		floor := min(smallestUnpackCap, sharedUnpackCap/int64(files))
		unpack(ctx, method, stream, min(max(f.Size*unpackRatio, floor), largestUnpacked), inquiries)
		return answers, cmp.Or(source.fault, ctx.Err())
	}

	var trials []trial
	isText := f.IsText && f.Size <= largestText
	for _, q := range inquiries {
		if isText {
			trials = append(trials, newTextTrial(q, head))
		}
		if f.IsText && f.Size <= largestJSON && bytes.ContainsAny(head, "{[") {
			trials = append(trials, &jsonTrial{inquiry: q, ctx: ctx})
		}
		trials = append(trials, newPrefixTrial(q, f.Size, isText))
	}
	writers := make([]io.Writer, len(trials))
	for i, t := range trials {
		writers[i] = t
	}
	if _, err := stream.WriteTo(io.MultiWriter(writers...)); err != nil {
		return nil, err
	}
	for _, t := range trials {
		t.finish()
	}
	return answers, cmp.Or(source.fault, ctx.Err())
}

// unpack offers the digest of the decompressed content. A damaged stream explains nothing.
func unpack(ctx context.Context, method *compression.Method, stream io.Reader, most int64, inquiries []*inquiry) {
	content, err := method.Open(stream)
	if err != nil {
		return
	}
	defer func() { _ = content.Close() }() // it only frees memory
	writers := []io.Writer{cancellable{ctx}}
	var offers []func()
	for _, q := range inquiries {
		h := q.algorithm.New()
		writers = append(writers, h)
		offers = append(offers, func() {
			q.offer(digest.Hex(h), report.Compressed, func() string { return "is a " + method.Name + " copy of the content that was hashed" })
		})
	}
	if n, err := io.Copy(io.MultiWriter(writers...), io.LimitReader(content, most)); err == nil && n < most {
		for _, offer := range offers {
			offer()
		}
	}
}

// A cancellable fails a copy once the context is cancelled. A decoder may give gigabytes between two of its reads.
type cancellable struct{ ctx context.Context }

func (c cancellable) Write(p []byte) (int, error) { return len(p), c.ctx.Err() }

// A faultKeeper remembers an error from reading the file, so that it can be told apart from a decoder's error.
type faultKeeper struct {
	io.Reader
	fault error
}

func (k *faultKeeper) Read(p []byte) (int, error) {
	n, err := k.Reader.Read(p)
	if err != nil && err != io.EOF {
		k.fault = err
	}
	return n, err
}
