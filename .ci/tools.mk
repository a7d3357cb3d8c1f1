# The linters and the browsers that `make test` needs.

.PHONY: golangci-lint node-tools chromium firefox fixture-tools bench-tools emulator

GOLANGCI_LINT_VERSION := 2.12.2
GOLANGCI_LINT_HOME := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)
GOLANGCI_LINT := $(TOOLS)/bin/golangci-lint

golangci-lint: $(GOLANGCI_LINT_HOME)/bin/golangci-lint
	@mkdir -p $(TOOLS)/bin
	@[ $(GOLANGCI_LINT) -ef $< ] || ln -sf $< $(GOLANGCI_LINT)

# conda-forge's build saves a compile of several minutes.
$(GOLANGCI_LINT_HOME)/bin/golangci-lint:
	command -v micromamba >/dev/null \
		&& micromamba create -q -y -p $(GOLANGCI_LINT_HOME) -c conda-forge golangci-lint=$(GOLANGCI_LINT_VERSION) \
		|| GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT_VERSION)

# One folder for each lock file. Go never meets node_modules there.
NODE_HOME := $(TOOLS)/node-$(firstword $(shell cksum web/package-lock.json))
NODE_BIN := $(NODE_HOME)/node_modules/.bin

node-tools: $(NODE_HOME)/installed

$(NODE_HOME)/installed:
	@command -v npm >/dev/null || .ci/apt-install npm
	mkdir -p $(@D)
	cp web/package.json web/package-lock.json $(@D)
	cd $(@D) && npm ci --no-audit --no-fund
	touch $@

# Without a browser the page's tests skip and say so; with CI=true they fail.
chromium:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || .ci/apt-install chromium || [ "$$CI" != true ]

firefox:
	@command -v "$${FIREFOX:-firefox-esr}" >/dev/null || .ci/apt-install firefox-esr || [ "$$CI" != true ]

# The tools that make and check the tests' lists, archives and signatures, each as PROGRAM:PACKAGE. Tests skip without them, except in CI.
FIXTURE_TOOLS := openssl:openssl rhash:rhash hashdeep:hashdeep zip:zip unzip:unzip tar:tar 7z:p7zip-full bsdtar:libarchive-tools git:git python3:python3 \
	gpg:gnupg gpgv:gpgv ssh-keygen:openssh-client minisign:minisign signify-openbsd:signify-openbsd b3sum:b3sum

fixture-tools:
	@missing=$$(for tool in $(FIXTURE_TOOLS); do command -v $${tool%:*} >/dev/null || echo $${tool#*:}; done); \
		[ -z "$$missing" ] || .ci/apt-install $$missing || [ "$$CI" != true ]

# The peers of `make bench`, and GNU time for the peak of memory.
bench-tools:
	@for tool in rhash openssl gzip python3 time; do which $$tool >/dev/null || .ci/apt-install $$tool || exit; done

# Bochs, and a Linux for it to boot. That is only unpacked, so this machine's own stays as it is.
EMULATOR_HOME := $(TOOLS)/emulator
EMULATOR_PACKAGES := bochs bochs-term bochsbios vgabios isolinux syslinux-common genisoimage cpio

emulator: $(EMULATOR_HOME)/vmlinuz

$(EMULATOR_HOME)/vmlinuz:
	@dpkg -s $(EMULATOR_PACKAGES) >/dev/null 2>&1 || .ci/apt-install $(EMULATOR_PACKAGES)
	rm -rf $(@D) && mkdir -p $(@D)/packages
	cd $(@D)/packages && apt-get -qq download busybox-static $$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ {print $$2}') \
		&& for package in *.deb; do dpkg-deb -x $$package . || exit; done \
		&& cp $$(find . -path '*bin/busybox' -type f) .. && cp boot/vmlinuz-* $@
	rm -rf $(@D)/packages
