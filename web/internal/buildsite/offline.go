package main

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// onDemand lists the modules that the page loads only when a bundle needs them. They are cached only from then on.
var onDemand = []string{sigstoreModule, detachedModule}

// listFiles writes the list of files that the service worker caches, with a version that is a hash of their content.
func listFiles(site string) error {
	const list = "offline-files.js"
	var files []string
	version := sha256.New()
	err := fs.WalkDir(os.DirFS(site), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, ".") || name == list {
			return err
		}
		data, err := os.ReadFile(filepath.Join(site, name))
		if !slices.Contains(onDemand, name) {
			files = append(files, name)
		}
		version.Write(data)
		return err
	})
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(map[string]any{"version": hex.EncodeToString(version.Sum(nil)), "files": files, "rare": onDemand})
	if err != nil {
		return err
	}
	return write(filepath.Join(site, list), fmt.Appendf(nil, "self.assaySite = %s;\n", encoded))
}
