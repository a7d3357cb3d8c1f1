// Package unpack presents the files of a folder or of an archive as one kind of
// stream. Nothing is unpacked to disk, and memory does not grow with a file's size.
//
// An archive is recognised by its content. It is refused where it is damaged or past
// a limit, and where ordinary tools (GNU tar, bsdtar, unzip, 7z, Python, and those of
// macOS and Windows) would unpack other paths or bytes from it than are read here.
// The rules below hold for every entry, also for folders and in .git.
//
// # Names
//
//   - No name is absolute, starts with a drive letter, has a NUL, or has a ".." between slashes of either kind.
//   - No two entries have one name, unless both are folders, and none lies below a file or a link.
//   - Names that differ only in letter case, Unicode form or ignored characters count as one
//     if an entry lies below a link, or if one of the entries would go unverified: it is a system file such as
//     .DS_Store, lies in .git, or is a folder with nothing to verify in it.
//   - Only a folder's name ends with a slash, and only a regular file has data.
//   - A hard link leads to an earlier regular file, and does not bring a system file or a file of .git into the bundle.
//
// # Zip
//
//   - The entries, the central directory and the end records fill the file, with no gap and no overlap.
//   - The local record and the data descriptor agree with the central record.
//   - An entry's data is one stream that ends where the entry does, also for a tool that reads from a pipe.
//   - The name, the attributes and the extra fields agree on the kind. Only a Unix creator makes links.
//   - A Unicode name differs from the header's only where it is not ASCII, and neither is another entry's.
//   - A backslash is a slash in a name that has no slash and is not from Unix, and is itself in
//     one that has a slash and is from Unix. Any other is refused.
//
// # Tar
//
//   - An entry is a file, a folder, a link, a device or a FIFO, with plain numbers in its header.
//   - It has one name, one target and one size, and at most one extended header of each type.
//   - A global header sets none of these, and no pax record that only some tools use affects an entry.
//   - The map of a sparse file accounts for its data and its size exactly.
//   - Only zeros follow the first blank block.
//
// No file may be of two formats at once, though a tar may end with a file that is a zip.
//
// # Links
//
// A symbolic link is resolved as Linux would, within the bundle. It has the content of the
// regular file that it leads to, unless that is a system file or the path enters a .git folder.
package unpack
