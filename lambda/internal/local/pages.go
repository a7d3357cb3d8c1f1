package local

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
)

// The layout of version 2 of bbolt's file format.
const (
	pageHeader, pageElement, bucketHeader = 16, 16, 16
	branchPage, leafPage, freelistPage    = 0x01, 0x02, 0x10
	metaLength                            = 64
	longFreelist                          = 0xFFFF
)

var native = binary.NativeEndian

// pages reads a bbolt file with every offset checked. bbolt trusts its file, so that even
// its own check can fault or recurse without end on a damaged one, which Go cannot recover from.
type pages struct {
	file        io.ReaderAt
	size, count uint64
	used        map[uint64]bool
	visit       func(bucket string, key, value []byte) error
}

// walkPages visits every value in a file of a length, and returns the first damage that it finds.
func walkPages(file io.ReaderAt, length int64, visit func(bucket string, key, value []byte) error) error {
	meta, err := readMeta(file, 0)
	if err != nil {
		return err
	}
	size := uint64(native.Uint32(meta[8:]))
	// bbolt would fall back to the other header, and silently lose the last write.
	if second, err := readMeta(file, int64(size)); err != nil {
		return err
	} else if native.Uint64(second[48:]) > native.Uint64(meta[48:]) {
		meta = second
	}
	p := pages{file, size, native.Uint64(meta[40:]), map[uint64]bool{0: true, 1: true}, visit}
	if p.count*size > uint64(length) {
		return fmt.Errorf("it is cut short, to %d of %d bytes", length, p.count*size)
	}
	if err := p.walk(native.Uint64(meta[16:]), "", new([]byte)); err != nil {
		return err
	}
	return p.checkFreelist(native.Uint64(meta[32:]))
}

func readMeta(file io.ReaderAt, offset int64) ([]byte, error) {
	meta, sum := make([]byte, metaLength), fnv.New64a()
	_, err := file.ReadAt(meta, offset+pageHeader)
	if sum.Write(meta[:metaLength-8]); err != nil || sum.Sum64() != native.Uint64(meta[metaLength-8:]) {
		return nil, errors.New("a header is missing or has changed")
	}
	return meta, nil
}

// claim marks a page as used. It returns false if the page is out of range or was used already.
func (p pages) claim(id uint64) bool {
	isNew := id < p.count && !p.used[id]
	p.used[id] = true
	return isNew
}

func (p pages) read(id uint64) ([]byte, error) {
	unreadable, header := fmt.Errorf("page %d cannot be read", id), make([]byte, pageHeader)
	if _, err := p.file.ReadAt(header, int64(id*p.size)); err != nil || native.Uint64(header) != id {
		return nil, unreadable
	}
	span := uint64(native.Uint32(header[12:])) + 1
	for i := range span {
		if !p.claim(id + i) {
			return nil, unreadable
		}
	}
	page := make([]byte, span*p.size)
	_, err := p.file.ReadAt(page, int64(id*p.size))
	return page, err
}

// walk visits what lies under a page. last is the key before it in its bucket.
func (p pages) walk(id uint64, bucket string, last *[]byte) error {
	page, err := p.read(id)
	if err != nil {
		return err
	}
	return p.walkElements(page, bucket, last)
}

func (p pages) walkElements(page []byte, bucket string, last *[]byte) (err error) {
	garbled := errors.New("a page is garbled")
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	if kind != branchPage && kind != leafPage || kind == branchPage && count == 0 || pageHeader+count*pageElement > len(page) {
		return garbled
	}
	for i := 0; i < count && err == nil; i++ {
		element := page[pageHeader+i*pageElement:]
		field := func(n int) uint64 { return uint64(native.Uint32(element[4*n:])) }
		start, keyLength, valueLength := field(1), field(2), field(3)
		if kind == branchPage {
			start, keyLength, valueLength = field(0), field(1), 0
		}
		if start+keyLength+valueLength > uint64(len(element)) {
			return garbled
		}
		key, value := element[start:][:keyLength], element[start+keyLength:][:valueLength]
		if bytes.Compare(key, *last) <= 0 {
			return garbled
		}
		switch {
		case kind == branchPage:
			if err = p.walk(native.Uint64(element[8:]), bucket, last); err == nil && bytes.Compare(key, *last) > 0 {
				err = garbled
			}
			continue
		case field(0) == 0 && bucket != "":
			err = p.visit(bucket, key, value)
		case field(0) != 1 || bucket != "" || len(value) < bucketHeader: // the top level holds buckets, and no other does
			err = garbled
		case native.Uint64(value) != 0:
			err = p.walk(native.Uint64(value), string(key), new([]byte))
		case len(value) < bucketHeader+pageHeader:
			err = garbled
		default: // a small bucket holds its page itself
			err = p.walkElements(value[bucketHeader:], string(key), new([]byte))
		}
		*last = key
	}
	return err
}

// checkFreelist requires each page to be either free or in use.
func (p pages) checkFreelist(id uint64) error {
	page, err := p.read(id)
	if err != nil {
		return err
	}
	count, ids := uint64(native.Uint16(page[10:])), page[pageHeader:]
	if count == longFreelist {
		count, ids = native.Uint64(ids), ids[8:]
	}
	isSound := native.Uint16(page[8:]) == freelistPage && count <= uint64(len(ids)/8)
	for i := uint64(0); isSound && i < count; i++ {
		isSound = p.claim(native.Uint64(ids[8*i:]))
	}
	if !isSound || uint64(len(p.used)) != p.count {
		return errors.New("its list of free pages is wrong")
	}
	return nil
}
