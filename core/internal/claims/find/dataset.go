package find

import (
	"cmp"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// The description of a dataset says where each of its files can be downloaded. In other documents, a URL beside a
// digest means that the file is not in the bundle. Here, the bundle's file is that download.

// nameInDataset reports whether the digest in node is that of a dataset's file, and has then named it.
func (w *walker) nameInDataset(c *claim.Claim, node tree.Node, s *scope) bool {
	if !w.nameInCroissant(c, node, s) && !w.nameInZenodo(c, node, s) {
		return false
	}
	c.Demotion = unlessPicture(s.demotion, c.Name)
	return true
}

// nameInZenodo reads a file of a record or a deposit, as Zenodo and other InvenioRDM sites give it.
func (w *walker) nameInZenodo(c *claim.Claim, node tree.Node, s *scope) bool {
	if node.Key() != "checksum" || c.Algorithm != digest.MD5 {
		return false
	}
	name, isLabelled := s.text("", "filename", "key"), strings.HasPrefix(node.Text(), "md5:")
	isOfRecord, isOfDeposit := isLabelled && s.has("key") && s.has("size", "links"), s.has("filename") && s.has("filesize")
	if name == "" || !isOfRecord && !isOfDeposit {
		return false
	}
	c.Name, c.Tie, c.Base, c.Group = name, claim.Stated, s.base, w.group(s.node.Parent(), "checksum")
	c.Size, _ = s.size("")
	c.MayBeOutside = s.has(elsewhereKeys...)
	// The archive of a GitHub release is listed as owner/name.zip, and a browser saves it as name.zip.
	if strings.Count(name, "/") == 1 && path.Ext(name) == ".zip" && isOnlyChild(s.node) {
		c.Name, c.Verbatim = path.Base(name), name
	}
	return true
}

func isOnlyChild(node tree.Node) bool {
	for sibling := range node.Parent().Children() {
		if sibling != node {
			return false
		}
	}
	return true
}

// nameInCroissant reads a FileObject of MLCommons Croissant.
func (w *walker) nameInCroissant(c *claim.Claim, node tree.Node, s *scope) bool {
	if !isFileObject(s) || digest.Named(node.Key()) != c.Algorithm { // a repository has its commit under "sha256"
		return false
	}
	name, other := fileObjectNames(s.node)
	if name == "" {
		return false
	}
	place, list := "beside", s.node.Parent()
	if s.has("containedin") {
		place = "in an archive"
	} else if isURL(shortText(s.node.Get("contentUrl"))) {
		place = "on the web"
	}
	c.Name, c.Verbatim, c.Tie, c.Group, c.MayBeOutside = name, other, claim.Stated, w.group(list, place), place != "beside"
	// Two downloads of one name cannot both be the file that has it here.
	if c.MayBeOutside && w.fileObjectsIn(list)[name] > 1 {
		c.Tie, c.Group = claim.Likely, w.doc.newGroup()
	}
	// A size such as "98.3 KB" is rounded, and says nothing exact.
	count, unit, _ := strings.Cut(cmp.Or(s.text("", "contentsize"), s.fields["contentsize"].Raw()), " ")
	if size, err := strconv.ParseInt(count, 10, 64); err == nil && size >= 0 && (unit == "" || unit == "B" || unit == "bytes") {
		c.Size, c.SizeUnsure = size, unit == ""
	}
	return true
}

func isFileObject(s *scope) bool {
	const mostTypes = 8
	kind, tried := s.fields["type"], 0
	for one := range kind.All() {
		if strings.HasSuffix(shortText(one), "FileObject") {
			return true
		}
		if tried++; tried > mostTypes {
			break
		}
	}
	return false
}

// fileObjectNames gives the name that a FileObject's file has once it is downloaded, and another that it may have instead.
func fileObjectNames(object tree.Node) (name, other string) {
	location, title := shortText(object.Get("contentUrl")), shortText(object.Get("name"))
	if !hasExtension(title) {
		title = shortText(object.Get("@id"))
	}
	if !hasExtension(title) || isURL(title) {
		title = ""
	}
	if !isURL(location) {
		if decoded, err := url.PathUnescape(location); err == nil && decoded != location {
			return decoded, location
		}
		return cmp.Or(location, title), ""
	}
	address, err := url.Parse(location)
	if err != nil || strings.HasPrefix(shortText(object.Get("encodingFormat")), "git+") {
		return "", ""
	}
	remote := path.Base(address.Path)
	if title != "" && (!hasExtension(remote) || strings.HasSuffix(address.Path, "/"+title)) {
		return title, ""
	}
	if !hasExtension(remote) {
		return "", ""
	}
	// Hugging Face has the path in the repository after /resolve/REVISION/.
	if _, rest, ok := strings.Cut(address.Path, "/resolve/"); ok {
		if _, inRepository, _ := strings.Cut(rest, "/"); strings.Contains(inRepository, "/") {
			return inRepository, ""
		}
	}
	if path.Ext(title) != path.Ext(remote) { // a.csv is not the download a.csv.gz
		title = ""
	}
	return remote, title
}

// fileObjectsIn counts the members of a list by the name of their file.
func (w *walker) fileObjectsIn(list tree.Node) map[string]int {
	if w.fileObjects[list] == nil {
		w.fileObjects[list] = map[string]int{}
		for object := range list.Children() {
			name, _ := fileObjectNames(object)
			w.fileObjects[list][name]++
		}
	}
	return w.fileObjects[list]
}
