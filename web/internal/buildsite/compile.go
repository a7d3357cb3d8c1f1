package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/assay-verify/assay/web/internal/shrink"
)

// Inlining adds a tenth to the download, so only the packages that touch every byte or allocation have it.
var inlined = []string{
	"runtime", "internal/runtime/...", "internal/abi", "internal/byteorder", "math/bits", "encoding/binary", "hash/crc32",
	"crypto/internal/fips140deps/byteorder", "crypto/internal/fips140/sha256", "crypto/internal/fips140/sha512", "crypto/md5", "crypto/sha1", "golang.org/x/crypto/blake2b",
	"github.com/klauspost/compress/flate", "github.com/klauspost/compress/internal/...", "github.com/go-json-experiment/json/...",
}

// effort is the work that goes into making a module small.
type effort struct {
	shrink    func(module []byte) ([]byte, error)
	gzipLevel int
}

var (
	// thorough is for what every visitor loads.
	thorough = effort{shrink.Module, gzip.BestCompression}
	// quick keeps the build short. It also keeps function names, which third-party libraries may look up at run time.
	quick = effort{shrink.Data, 7}
)

func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for WebAssembly: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// compile writes a module compressed, and the page unpacks it. The download is then small whatever
// the server does: CloudFront, for one, compresses nothing over 10 MB.
func compile(output, pkg string, e effort, flags ...string) error {
	plain := strings.TrimSuffix(output, ".gz")
	args := append([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-gcflags=all=-l"}, flags...)
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	if _, err := goTool(append(args, "-o", plain, pkg)...); err != nil {
		return err
	}
	module, err := os.ReadFile(plain)
	if err == nil {
		module, err = e.shrink(module)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", plain, err)
	}
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, e.gzipLevel) // only a level out of range is refused
	_, writeErr := writer.Write(module)
	return errors.Join(writeErr, writer.Close(), os.Remove(plain), write(output, compressed.Bytes()))
}

// copyGoRuntime takes wasm_exec.js from the toolchain, whose compiler it must match.
func copyGoRuntime(site string) error {
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	return copyFile(filepath.Join(root, "lib/wasm/wasm_exec.js"), filepath.Join(site, "worker/wasm_exec.js"))
}

func compileCore(site string) error {
	return compile(filepath.Join(site, "worker/core.wasm.gz"), "./wasm", thorough)
}

func compileDetached(site string) error {
	return compile(filepath.Join(site, detachedModule), "./wasm/detached", quick, "-tags=detached")
}
