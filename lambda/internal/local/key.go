package local

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/assay-verify/assay/core"
)

var errWrongKey = errors.New("is not the key that signed this folder's receipts")

// LoadKey reads the P-256 key at a path, and makes one where there is none.
func LoadKey(path string) (*ecdsa.PrivateKey, error) {
	if exists(path) {
		return readKey(path)
	}
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader) // crypto/rand cannot fail
	der, _ := x509.MarshalPKCS8PrivateKey(key)                // nor can encoding such a key
	return key, createFile(path, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
}

func readKey(path string) (*ecdsa.PrivateKey, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, keyFault(path, errors.New("is missing, though the folder has been used"))
	} else if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(data); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes) // an error leaves no key
		if key, ok := parsed.(*ecdsa.PrivateKey); ok {
			return key, nil
		}
	}
	return nil, keyFault(path, errors.New("is not an ECDSA private key in PEM"))
}

func keyFault(path string, fault error) error {
	return fmt.Errorf("%s %w; put the right file back from a backup, or run assay repair --new-key --data %q to go on with another key", path, fault, filepath.Dir(path))
}

func publicPEM(key any) string {
	der, _ := x509.MarshalPKIXPublicKey(key) // a key that was parsed can be encoded
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}

// readPublicKey returns the key in a file as PEM, or "" if none can be read there.
func readPublicKey(path string) string {
	data, _ := os.ReadFile(path)
	if block, _ := pem.Decode(data); block != nil {
		if key, err := x509.ParsePKIXPublicKey(block.Bytes); err == nil {
			return publicPEM(key)
		}
	}
	return ""
}

// ownKey reads a folder's key, and checks that it is the one that signed the folder's receipts. Version 0.1.0 did not
// store the public key, so without it the key is checked against the newest receipt.
func ownKey(folder string) (*ecdsa.PrivateKey, error) {
	path := filepath.Join(folder, keyName)
	key, err := readKey(path)
	if err != nil {
		return nil, err
	}
	public, noted := publicPEM(key.Public()), readPublicKey(filepath.Join(folder, publicKeyName))
	if noted == "" {
		receipt, err := newestReceipt(folder)
		if err != nil || receipt == nil {
			return key, err
		}
		if _, err := core.OpenReceipt(string(receipt), public); err == nil {
			return key, nil
		}
	}
	if noted != public {
		return nil, keyFault(path, errWrongKey)
	}
	return key, nil
}

func notePublicKey(folder string, key *ecdsa.PrivateKey) error {
	path, public := filepath.Join(folder, publicKeyName), publicPEM(key.Public())
	if readPublicKey(path) == public {
		return nil
	}
	return replaceFile(path, func(partial string) error { return writeSynced(partial, strings.NewReader(public)) })
}

// knownKeys returns every public key that a folder is known to have had.
func knownKeys(folder string) []string {
	keys := []string{readPublicKey(filepath.Join(folder, publicKeyName))}
	if key, err := readKey(filepath.Join(folder, keyName)); err == nil {
		keys = append(keys, publicPEM(key.Public()))
	}
	retired, _ := os.ReadDir(filepath.Join(folder, retiredName)) // most folders have none
	for _, entry := range retired {
		keys = append(keys, readPublicKey(filepath.Join(folder, retiredName, entry.Name())))
	}
	return keys
}

// changeKey switches a folder to the key that was put in it, or else to a new one. It returns the path at which the old
// public key is kept, if that key is known.
func changeKey(folder string) (retired string, _ error) {
	if old := readPublicKey(filepath.Join(folder, publicKeyName)); old != "" {
		retired = filepath.Join(folder, retiredName, stamp()+".pub")
		if err := createFile(retired, []byte(old)); err != nil {
			return "", err
		}
	}
	path := filepath.Join(folder, keyName)
	if _, err := readKey(path); err != nil && exists(path) {
		if err := os.Rename(path, path+".damaged-"+stamp()); err != nil {
			return "", err
		}
	}
	key, err := LoadKey(path)
	if err != nil {
		return "", err
	}
	return retired, notePublicKey(folder, key)
}

// stamp returns the time as a part of a file's name.
func stamp() string { return time.Now().UTC().Format("20060102T150405.000Z") }
