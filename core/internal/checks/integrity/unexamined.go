package integrity

import (
	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

var lfsPointer = &check.Check{
	ID:       "lfs-pointer-only",
	Severity: report.Warning,
	Title:    "Git LFS pointers in place of data",
	Remedy:   "Run git lfs pull, or ask the author for the data. If the folder was sealed like this, it has to be sealed again.",
	Doc: `A file holds only the few lines that Git LFS leaves when the content was not fetched. A checksum or signature of that
file covers the pointer, and the data is not here. If the stated checksum is that of the missing data, the file is reported as
lfs-pointer instead.`,
	Run: func(p *check.Pass) {
		explained := map[*evidence.File]bool{}
		for _, c := range p.Claims {
			if c.Cause == report.LFSPointer {
				explained[c.Target] = true
			}
		}
		for _, f := range p.Files {
			if f.Pointer != "" && !explained[f] {
				p.Reportf(f, check.Line(0), "this is only a Git LFS pointer, and the data that it stands for is not here")
			}
		}
	},
}

var unsearchedFile = &check.Check{
	ID:       "unsearched-file",
	Severity: report.Note,
	Title:    "Unchanged files that were too large to search for checksums",
	Remedy:   "Raise --max-document-bytes if they contain checksums that you want checked.",
	Doc: `A file larger than --max-document-bytes is hashed, but not searched for the checksums of other files. If a checksum or
signature shows that it is unchanged, it gets only this note. Otherwise it is reported as not examined in full (unread), which
prevents a pass.`,
	Run: func(p *check.Pass) {
		for _, f := range p.Files {
			if p.IsOnlyTooLarge(f) {
				p.Reportf(f, check.Line(0), "%s", f.TooLarge.Message)
			}
		}
	},
}

var faultyArchive = &check.Check{
	ID:       "faulty-archive",
	Severity: report.Warning,
	Title:    "Genuine archives whose content fails verification",
	Remedy:   "The archive is the one that its author published, so ask them about its content.",
	Doc: `A trusted signature or a checksum that you gave shows that an archive is genuine, but its content fails verification or
is refused. Without such a signature or checksum, the same problem prevents a pass, and is reported as the reservation "inside".`,
	Run: func(p *check.Pass) {
		for _, a := range p.Archives {
			if a.IsOpened && p.Trust.Vouches(a.File) {
				if p.Examined(); a.Fault != "" {
					p.Reportf(a.File, check.Line(0, a.File.SHA256), "%s", a.Fault)
				}
			}
		}
	},
}

var unopenedArchive = &check.Check{
	ID:       "unopened-archive",
	Severity: report.Note,
	Title:    "Archives that were not opened",
	Remedy:   "Verify each by itself, or give --open-archives. Unpack a 7z or RAR file first.",
	Doc: `A zip or tar archive among other files is hashed like any file, and its content is not verified. It is opened only if
the other files are just its checksums and signatures, or with --open-archives. A 7z or RAR file is never opened.`,
	Run: func(p *check.Pass) {
		for _, a := range p.Archives {
			if !a.IsOpened {
				p.Reportf(a.File, check.Line(0), "this %s archive was not opened, so the files in it were not verified", a.File.Archive)
			}
		}
	},
}
