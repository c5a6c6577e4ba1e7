package roster

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// zipOf packs names and contents in turn. Contents that start with "->" make a link.
func zipOf(t testing.TB, texts ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for pair := range slices.Chunk(texts, 2) {
		h := &zip.FileHeader{Name: pair[0]}
		if len(pair[1]) > 1<<20 {
			h.Method = zip.Deflate
		}
		if strings.HasPrefix(pair[1], "->") {
			h.SetMode(fs.ModeSymlink | 0o777)
		}
		f, err := w.CreateHeader(h)
		must(t, err)
		_, err = f.Write([]byte(pair[1]))
		must(t, err)
	}
	must(t, w.Close())
	return packed.String()
}

// folderOf is zipOf for a folder on disk.
func folderOf(t testing.TB, texts ...string) string {
	dir := t.TempDir()
	for pair := range slices.Chunk(texts, 2) {
		at := filepath.Join(dir, pair[0])
		must(t, os.MkdirAll(filepath.Dir(at), 0o700))
		if target, link := strings.CutPrefix(pair[1], "->"); link {
			if err := os.Symlink(target, at); err != nil {
				t.Skip(err)
			}
		} else if strings.HasSuffix(pair[0], "/") {
			must(t, os.MkdirAll(at, 0o700))
		} else {
			must(t, os.WriteFile(at, []byte(pair[1]), 0o600))
		}
	}
	return dir
}

// summary gives a line for each student, and one for what was skipped.
func summary(t *testing.T, c *Class) (lines []string) {
	for _, s := range c.Students {
		line := s.ID
		if s.Platform != "" {
			line += fmt.Sprintf(" %s %q", s.Platform, s.Name)
		}
		if s.Late {
			line += " late"
		}
		read, err := s.Read()
		if _, refused := errors.AsType[*Refusal](err); refused {
			line += " refused"
		} else {
			must(t, err)
		}
		for _, f := range read.Files {
			line += fmt.Sprintf(" %s=%.8s", f.Path, f.Data)
		}
		lines = append(lines, line)
	}
	if len(c.Skipped) > 0 {
		lines = append(lines, "skipped "+strings.Join(c.Skipped, " "))
	}
	return lines
}

func expect(t *testing.T, path string, want ...string) {
	t.Helper()
	c, err := Open(path)
	must(t, err)
	defer func() { must(t, c.Close()) }()
	if diff := cmp.Diff(want, summary(t, c)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", filepath.Base(path), diff)
	}
}

// TestDownloads reads each class as a folder, as a zip, and as a zip of that folder.
func TestDownloads(t *testing.T) {
	for _, c := range []struct {
		name     string
		entries  []string
		want     []string
		platform bool
	}{
		{name: "plain", entries: []string{
			"ada/Life.java", "a", "ada/.DS_Store", "", "bo.py", "b", "bo.pdf", "w",
			"cy.zip", zipOf(t, "__MACOSX/lab/._x.c", "", "lab/deep/x.c", "c"),
			"di.c", "1", "di.py", "2", "ed/", "", "fay.zip", "PK broken", "gus.rar", "Rar!", "notes.txt",
			"", "expected.tsv", "", ".gitkeep", "",
			"hal/venv/pyvenv.cfg", "", "hal/venv/bin/python", "->/usr/bin/python3", "hal/node_modules/.bin/x",
			"->../x", "hal/life.py", "h",
			"ivy/life.py", "->/etc/passwd", "jo/src/Life.java", "j", "kim/life.c", "k", "kim/old.zip", "PK broken",
		}, want: []string{
			"ada Life.java=a", "bo bo.pdf=w bo.py=b", "cy x.c=c", "di.c di.c=1", "di.py di.py=2",
			"ed", "fay refused", "gus refused",
			"hal life.py=h", "ivy refused", "jo src/Life.java=j",
			"kim life.c=k old.zip=PK broke", "skipped expected.tsv notes.txt",
		}},
		{name: "plain names that look like Canvas's",
			entries: []string{"ada_2026_10_life.py", "a", "bo_2026_10_life.py", "b"},
			want:    []string{"ada_2026_10_life ada_2026_10_life.py=a", "bo_2026_10_life bo_2026_10_life.py=b"}},
		{name: "plain names with one prefix", entries: []string{"lab_1_2_ada.py", "a", "lab_1_2_bo.py", "b"},
			want: []string{"lab_1_2_ada lab_1_2_ada.py=a", "lab_1_2_bo lab_1_2_bo.py=b"}},
		{name: "Canvas", platform: true, entries: []string{
			"doejane_1234_100001_Life-1.java", "new", "doejane_LATE_1234_99999_Life-2.java", "old",
			"王伟_77_500_my_1_2_lab-0f8fad5b-d9cb-469f-a165-70867728950e.py", "w",
			"roe_rich_8_501_lab-3.zip", zipOf(t, "lab/inner.zip", zipOf(t, `src\Life.java`, "r")),
			"roe_rich_8_502_about.pdf", "p",
			"poe_9_text.html", "t", "LATE_anon_x7Gq2_503_a.c", "x", "zed_5_504_a.c", `"b-2.h"`, "zed_5_505_b-2.h", "h",
		}, want: []string{
			`1234 canvas "doejane" late Life-1.java=new Life-2.java=old`, `5 canvas "zed" a.c="b-2.h" b-2.h=h`,
			`77 canvas "王伟" my_1_2_lab.py=w`,
			`8 canvas "roe_rich" about.pdf=p src/Life.java=r`, `9 canvas "poe" text-entry=t`,
			`x7Gq2 canvas "" late a.c=x`,
		}},
		{name: "Moodle", platform: true, entries: []string{
			"Jose\u0301 Ruiz_31_assignsubmission_file_/lab/life-1.c", "j",
			"Ann Lee_32_assignsubmission_file/a.zip", zipOf(t, "a.py", "a"),
			"Ann Lee_32_assignsubmission_onlinetext/onlinetext.html", "o",
			"Bo Li_33_assignsubmission_file_my_life.py", "b",
			"Participant_34_assignsubmission_file/p.py", "p", "index.html", "",
		}, want: []string{
			`31 moodle "José Ruiz" life-1.c=j`, `32 moodle "Ann Lee" a.py=a text-entry=o`,
			`33 moodle "Bo Li" my_life.py=b`, `34 moodle "" p.py=p`, "skipped index.html",
		}},
		{name: "Blackboard", platform: true, entries: []string{
			"Lab 1_ada_attempt_2026-01-02-10-00-00_a.c", "old", "Lab 1_ada_attempt_2026-01-03-10-00-00_a.c", "new",
			"Lab 1_ada_attempt_2026-01-03-10-00-00.txt", "r",
		}, want: []string{`ada blackboard "" a.c=new`}},
	} {
		t.Run(c.name, func(t *testing.T) {
			wrapped := slices.Clone(c.entries)
			for i := 0; i < len(wrapped); i += 2 {
				wrapped[i] = "week 3/" + wrapped[i]
			}
			zips := folderOf(t, "flat.zip", zipOf(t, c.entries...), "wrapped.zip",
				zipOf(t, append(wrapped, "__MACOSX/._week 3", "")...))
			expect(t, folderOf(t, c.entries...), c.want...)
			expect(t, filepath.Join(zips, "flat.zip"), c.want...)
			expect(t, filepath.Join(zips, "wrapped.zip"), c.want...)
			if c.platform {
				expect(t, folderOf(t, "download.zip", zipOf(t, c.entries...), ".gitkeep", ""), c.want...)
				expect(t, folderOf(t, wrapped...), c.want...)
			}
		})
	}
}

func TestAClassOfOneIsNotUnwrapped(t *testing.T) {
	expect(t, folderOf(t, "ada/lab_1_2_life.c", "a"), "ada lab_1_2_life.c=a")
	expect(t, folderOf(t, "ada/Life.java", "a", "ada/Grid.java", "g"), "ada Grid.java=g Life.java=a")
	expect(t, filepath.Join(folderOf(t, "class.zip", zipOf(t, "ada/Life.java", "a")), "class.zip"), "ada Life.java=a")
}

func TestNotesSayWhatWasDone(t *testing.T) {
	c, err := Open(folderOf(t, "doe_1_11_Life-1.java", "", "doe_1_12_data-2.tar.gz",
		tarOf(t, tar.Header{Name: "./a.txt"})))
	must(t, err)
	read, err := c.Students[0].Read()
	must(t, err)
	want := []string{"renamed Life-1.java to Life.java", "renamed data-2.tar.gz to data.tar.gz", "unpacked data.tar.gz"}
	if diff := cmp.Diff(want, read.Notes); diff != "" {
		t.Error(diff)
	}
}

func tarOf(t *testing.T, headers ...tar.Header) string {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	w := tar.NewWriter(z)
	for _, h := range headers {
		must(t, w.WriteHeader(&h))
	}
	must(t, errors.Join(w.Close(), z.Close()))
	return packed.String()
}

func TestRefusalsAreForOneStudent(t *testing.T) {
	nested := zipOf(t, "a.c", "")
	for range maxArchiveDepth {
		nested = zipOf(t, "a.zip", nested)
	}
	var many []string
	for i := range maxFiles + 1 {
		many = append(many, fmt.Sprint(i), "")
	}
	for reason, archive := range map[string]string{
		`"../a.c" points outside`:    zipOf(t, "../a.c", ""),
		`"a/../../b" points outside`: zipOf(t, "a.c", "", `a\..\..\b`, ""),
		`"/etc/a" points outside`:    zipOf(t, "/etc/a", ""),
		`"C:/a.c" points outside`:    zipOf(t, `C:\a.c`, ""),
		`"a.c" is a link`:            zipOf(t, "a.c", "->/etc/passwd"),
		`"hard" is a link`: tarOf(t,
			tar.Header{Name: "hard", Typeflag: tar.TypeLink, Linkname: "/etc/passwd"}),
		`"a.pyc" was made by a tool`: tarOf(t, tar.Header{Name: "a.pyc"}),
		`".old/a.c" was made by`:     zipOf(t, ".old/a.c", "a"),
		"not an ordinary file":       tarOf(t, tar.Header{Name: "pipe", Typeflag: tar.TypeFifo}),
		"archives than the limit":    nested,
		"limit of 5000 files":        zipOf(t, many...),
		"deeper than the limit":      zipOf(t, strings.Repeat("d/", maxFolderDepth+1)+"a.c", ""),
		"limit of 255 bytes":         zipOf(t, strings.Repeat("n", 256), ""),
		"cannot be unpacked":         strings.Replace(zipOf(t, "a.c", "checked"), "checked", "changed", 1),
	} {
		c, err := Open(folderOf(t, "ada.zip", archive, "bo.c", "b"))
		must(t, err)
		_, err = c.Students[0].Read()
		if refusal, ok := errors.AsType[*Refusal](err); !ok || !strings.Contains(refusal.Reason, reason) {
			t.Errorf("got %v, want a refusal with %q", err, reason)
		}
		if got := summary(t, c)[1]; got != "bo bo.c=b" {
			t.Errorf("the classmate became %q", got)
		}
	}
	expect(t, filepath.Join(folderOf(t, "c.zip", zipOf(t, "ada/../bo/a.c", "a", "bo/a.c", "b", "../x.c", "")),
		"c.zip"), "ada refused", "bo a.c=b", "skipped ../x.c")
}

func TestALinkBesideSourceIsNamedAndNotFollowed(t *testing.T) {
	secret := filepath.Join(folderOf(t, "secret.txt", "key"), "secret.txt")
	texts := []string{"ada/life.py", "p", "ada/notes.txt", "->" + secret}
	for _, class := range []string{folderOf(t, texts...), folderOf(t, "ada.zip", zipOf(t, texts...))} {
		expect(t, class, "ada life.py=p")
		c, err := Open(class)
		must(t, err)
		read, err := c.Students[0].Read()
		must(t, err)
		if len(read.Unopened) != 1 || !strings.HasSuffix(read.Unopened[0], "notes.txt, a link") {
			t.Errorf("the unopened files are %q", read.Unopened)
		}
	}
}

func TestOnlyDesktopJunkIsAnEmptySubmission(t *testing.T) {
	expect(t, folderOf(t, "ada/.DS_Store", "d", "bo/__pycache__/life.pyc", "c"), "ada", "bo refused")
}

func TestSizeIsCountedAsItUnpacks(t *testing.T) {
	packed := strings.NewReader(zipOf(t, "a.c", strings.Repeat("0", 2<<20)))
	entries, err := archiveEntries(packed, packed.Size(), maxBytes)
	must(t, err)
	if _, err := (&reader{room: 1 << 20}).read(entries, ""); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestADamagedDownloadIsNotAStudentsFault(t *testing.T) {
	dir := folderOf(t, "c.zip", strings.Replace(zipOf(t, "ada.c", "checked"), "checked", "changed", 1), "half.zip",
		"PK")
	c, err := Open(filepath.Join(dir, "c.zip"))
	must(t, err)
	defer func() { must(t, c.Close()) }()
	_, err = c.Students[0].Read()
	if _, refused := errors.AsType[*Refusal](err); err == nil || refused {
		t.Errorf("got %v", err)
	}
	_, err = Open(filepath.Join(dir, "half.zip"))
	if err == nil || !strings.Contains(err.Error(), "download it again") {
		t.Errorf("got %v", err)
	}
}

func TestLegacyNamesAreReadAsWestern(t *testing.T) {
	class := folderOf(t, "c.zip", zipOf(t, "Jos\x82 Mu\xa4oz.c", "", "a.c", ""))
	expect(t, filepath.Join(class, "c.zip"), "José Muñoz José Muñoz.c=", "a a.c=")
}

func TestSingle(t *testing.T) {
	dir := folderOf(t, "one/life.py", "p", "one/other.py", "o", "two.zip", zipOf(t, "two/a.c", "c"))
	for path, want := range map[string]string{
		"one/life.py": "life life.py=p", "one": "one life.py=p other.py=o", "two.zip": "two a.c=c",
	} {
		c, err := Single(filepath.Join(dir, path))
		must(t, err)
		if got := summary(t, c); !slices.Equal(got, []string{want}) {
			t.Errorf("%s gave %q, want %q", path, got, want)
		}
	}
}

// FuzzArchive holds that an archive gives a refusal, or a set whose paths stay inside it.
func FuzzArchive(f *testing.F) {
	f.Add([]byte(zipOf(f, "a/b.c", "x", "a", "y", "a/c.zip", zipOf(f, "./d.py", ""))))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := Single(filepath.Join(folderOf(t, "a.zip", "P"+string(data[min(1, len(data)):])), "a.zip"))
		must(t, err)
		read, err := c.Students[0].Read()
		if _, refused := errors.AsType[*Refusal](err); !refused {
			must(t, err)
		}
		for i, file := range read.Files {
			if !fs.ValidPath(file.Path) || i > 0 && read.Files[i-1].Path >= file.Path {
				t.Errorf("bad path %q", file.Path)
			}
		}
	})
}
