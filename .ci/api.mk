# The check that the Go API is compatible with the released one. .ci/api/main.go explains how it works.

.PHONY: api released-api

# After a release, set this to its commit and run `make released-api`.
RELEASED_COMMIT := 38536fa
RELEASED_API := $(CURDIR)/.ci/api/released.txt

# It compares with a committed description, so it needs no git history.
api:
	go -C .ci/api test -vet=all .
	go -C .ci/api run . check "$(CURDIR)" "$(RELEASED_API)"

released-api:
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT \
		&& git archive -o "$$scratch/source.tar" $(RELEASED_COMMIT) && tar -xf "$$scratch/source.tar" -C "$$scratch" \
		&& echo "// The Go API of commit $(RELEASED_COMMIT), written by make released-api. Do not edit it." > "$$scratch/api.txt" \
		&& go -C .ci/api run . write "$$scratch" >> "$$scratch/api.txt" \
		&& cp "$$scratch/api.txt" "$(RELEASED_API)"
