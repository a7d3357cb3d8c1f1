package repo

import (
	"bytes"
	"errors"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// A pastCommit is as much of a commit as the search needs.
type pastCommit struct {
	id, tree plumbing.Hash
	parents  []plumbing.Hash
	time     int64
	subject  string
}

func (s *objectStore) readCommit(id plumbing.Hash) (*pastCommit, error) {
	const longestSubject, mostParents = 1000, 100
	content, err := s.read(id)
	if err != nil {
		return nil, err
	}
	headers, message, _ := bytes.Cut(content, []byte("\n\n"))
	subject, _, _ := bytes.Cut(message[:min(len(message), longestSubject)], []byte("\n"))
	c := &pastCommit{id: id, subject: string(bytes.TrimSpace(subject))}
	for line := range strings.SplitSeq(string(headers), "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			c.tree = plumbing.NewHash(value)
		case "parent":
			c.parents = append(c.parents, plumbing.NewHash(value))
		case "committer":
			seconds, _, _ := strings.Cut(strings.TrimSpace(value[strings.LastIndexByte(value, '>')+1:]), " ")
			c.time, _ = strconv.ParseInt(seconds, 10, 64) // a bad time only changes the order
		}
	}
	if c.tree.IsZero() || len(c.parents) > mostParents {
		return nil, errors.New("the commit " + id.String() + " is malformed")
	}
	return c, nil
}
