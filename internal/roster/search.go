package roster

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/internal/result"
)

// maxSearchDepth reaches a download such as "week 3/late/export.zip/assignment_1_export/".
const maxSearchDepth = 4

// download is the part of one folder or archive that a platform named.
type download struct {
	// path is where it lies in the class.
	path    string
	uploads []upload
	// made is the time of its newest entry.
	made time.Time
}

// findings are what lies in a folder or an archive.
type findings struct {
	downloads []download
	// rest are the items that are in no download.
	rest     []item
	archives []io.Closer
}

func (f *findings) add(more findings) {
	f.downloads = append(f.downloads, more.downloads...)
	f.rest = append(f.rest, more.rest...)
	f.archives = append(f.archives, more.archives...)
}

func (f *findings) close() {
	for _, a := range f.archives {
		_ = a.Close() // It was only read.
	}
}

// search finds the downloads among the items of a class. What a platform has named is never searched,
// so that nobody can hand in work under a classmate's name.
func (c *Class) search(name string, items []item) findings {
	top := takeDownload("", name, items)
	all := findings{downloads: top.downloads}
	// A candidate is a folder or an archive in which a platform named just one person.
	type candidate struct {
		item
		findings
	}
	var candidates []candidate
	for _, it := range top.rest {
		switch inner := searchIn(it, it.name, 1); {
		case len(inner.downloads) == 0:
			all.rest = append(all.rest, it)
		case len(peopleIn(inner.downloads)) > 1 || isCalledDownload(it.name):
			all.add(inner)
		default:
			candidates = append(candidates, candidate{it, inner})
		}
	}
	// One student's work under a platform's name is a late batch if the class is from that platform.
	// Among plain students, it is somebody's own folder.
	used := map[result.Platform]bool{}
	for who := range peopleIn(all.downloads) {
		used[who.platform] = true
	}
	noneIsPlain := countStudents(all.rest) == 0
	for _, one := range candidates {
		if noneIsPlain || used[one.downloads[0].uploads[0].platform] {
			all.add(one.findings)
		} else {
			one.close()
			all.rest = append(all.rest, one.item)
		}
	}
	c.archives = append(c.archives, all.archives...)
	return all
}

// takeDownload separates the items that a platform named from the rest.
func takeDownload(at, name string, items []item) (f findings) {
	for i := range items {
		items[i].within = name
	}
	claimed := claims(items)
	d := download{path: at}
	for i, it := range items {
		cs, ok := claimed[i]
		if !ok {
			f.rest = append(f.rest, it)
		}
		for _, c := range cs {
			d.uploads = append(d.uploads, upload{item: it, claim: c})
			if it.self.modified.After(d.made) {
				d.made = it.self.modified
			}
		}
	}
	if len(d.uploads) > 0 {
		f.downloads = []download{d}
	}
	return f
}

// searchIn returns the downloads in a folder or an archive, or nothing if it is one student's own.
// What cannot be read is left to be reported as a student's.
func searchIn(it item, at string, depth int) findings {
	if depth > maxSearchDepth || it.folder && isJunk(it.name, true) {
		return findings{}
	}
	items, archive := it.contents()
	here := takeDownload(at, it.name, items)
	var found findings
	if archive != nil {
		found.archives = []io.Closer{archive}
	}
	isOneStudents := slices.ContainsFunc(items, func(it item) bool { return isProgram(it.name) })
	if len(here.downloads) > 0 {
		isOneStudents = !isRealDownload(here, at)
	}
	if !isOneStudents {
		found.downloads = here.downloads
		for _, other := range here.rest {
			inner := searchIn(other, path.Join(at, other.name), depth+1)
			if len(inner.downloads) == 0 {
				inner.rest = []item{other}
			}
			found.add(inner)
		}
	}
	// A student's project may have a folder of oddly named files, but has more besides.
	if len(peopleIn(found.downloads)) <= countStudents(found.rest) {
		found.close()
		return findings{}
	}
	return found
}

// isRealDownload tells a download from a student's folder that has files such as "glider_20_10000_out.txt".
func isRealDownload(f findings, at string) bool {
	work, certain := 0, false
	names := map[string]bool{}
	for _, u := range f.downloads[0].uploads {
		if u.isStudent() || u.form != ownFiles {
			work++
		}
		certain = certain || !u.doubtful
		names[cmp.Or(u.person.name, u.id)] = true
	}
	plain := countStudents(f.rest)
	switch {
	case isCalledDownload(at):
		return true
	case certain:
		return work > plain || plain == 0
	}
	return plain == 0 && len(names) > 1
}

// isCalledDownload settles a doubt in favour of Canvas's "submissions.zip".
func isCalledDownload(name string) bool {
	return strings.Contains(strings.ToLower(name), "submissions")
}

func peopleIn(downloads []download) map[person]bool {
	people := map[person]bool{}
	for _, d := range downloads {
		for _, u := range d.uploads {
			people[u.person] = true
		}
	}
	return people
}

// contents lists a folder or an archive, as far as it can be read. The items last until archive, if any, is closed.
func (it item) contents() (items []item, archive io.Closer) {
	entries := it.entries
	switch {
	case it.folder && it.disk != "":
		items, _ = diskItems(it.disk)
		return items, nil
	case it.folder:
	case !it.regular || !isArchive(it.name):
		return nil, nil
	case it.disk != "":
		f, err := os.Open(it.disk)
		if err != nil {
			return nil, nil
		}
		archive = f
		if info, err := f.Stat(); err == nil {
			entries, _ = archiveEntries(f, info.Size(), maxBytes)
		}
	default:
		data, _ := it.head(maxBytes)
		entries, _ = archiveEntries(bytes.NewReader(data), int64(len(data)), maxBytes)
	}
	items, strays := groupEntries(entries)
	for _, stray := range strays {
		items = append(items, item{name: stray})
	}
	return items, archive
}
