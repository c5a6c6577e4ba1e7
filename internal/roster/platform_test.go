package roster

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhoseWork(t *testing.T) {
	const stamp = "_2026-01-31-10-00-00"
	const index = "submission_1:\n  :submitters:\n  - {':name': Ada, ':sid': 007}\n  - {':name': Bo, ':email': b@x}\n" +
		"submission_2:\n  :submitters:\n  - {':name': Ada, ':sid': 007}\n"
	canvas := zipOf(t, "ada_11_90001_a.py", "old", "ada_11_90002_b.py", "b", "bo_12_90003_a.py", "bo")
	moodle := func(name, text string) string { return zipOf(t, name+"_31_assignsubmission_file/a.py", text) }
	for name, c := range map[string]struct{ entries, want []string }{
		"a late batch joins, beside a plain student and an export": {
			[]string{"hw1.zip", canvas, "late/x.zip", zipOf(t, "ada_LATE_11_90009_a-1.py", "new"),
				"cy.py", "c", "marks.csv", ""},
			[]string{`11 canvas "ada" late a.py=new b.py=b`, `12 canvas "bo" a.py=bo`,
				"cy cy.py=c", "skipped marks.csv"},
		},
		"a browser's second copy is the later": {
			[]string{"hw.zip", moodle("Ada", "old"), "hw (1).zip", moodle("Ada", "new")},
			[]string{`31 moodle "Ada" a.py=new`},
		},
		"one id in two courses": {
			[]string{"a.zip", moodle("Ada", "a"), "b.zip", moodle("Bo", "b")},
			[]string{`31 (Ada) moodle "Ada" a.py=a`, `31 (Bo) moodle "Bo" a.py=b`},
		},
		"a student's own zip is no class": {
			[]string{"ada.zip", zipOf(t, "life.py", "a", "run_20_10000_x.txt", "", "run_30_20000_x.txt", ""),
				"bo.py", "b"},
			[]string{"ada life.py=a run_20_10000_x.txt= run_30_20000_x.txt=", "bo bo.py=b"},
		},
		"an upload is not searched": {
			[]string{"ada_11_90001_a.zip", zipOf(t, "bo_12_90009_a.py", "a"), "bo_12_90003_a.py", "b"},
			[]string{`11 canvas "ada" bo_12_90009_a.py=a`, `12 canvas "bo" a.py=b`},
		},
		"numbers in Canvas's names": {
			[]string{"ada_501234_9876501_2026_a.py", "a", "team_2026_501235_9876502_a.py", "t",
				"team_3_501236_text.html", "x", "bo_501237_9876503_a.py", "b"},
			[]string{`501234 canvas "ada" 2026_a.py=a`, `501235 canvas "team_2026" a.py=t`,
				`501236 canvas "team_3" text-entry=x`, `501237 canvas "bo" a.py=b`},
		},
		"a file uploaded twice to Canvas": {
			[]string{"ada_11_90001_Grid.java", "old", "ada_11_90002_Grid-1.java", "new"},
			[]string{`11 canvas "ada" Grid-old.java=old Grid.java=new`},
		},
		"two readings on Canvas": {
			[]string{"team_2026_501235_9876502_a.py", "t"}, []string{"team_2026 9876502_a.py=t"},
		},
		"two readings on Blackboard": {
			[]string{"Lab_1_doe_attempt" + stamp + "_a.py", "a"}, []string{"Lab_1_doe a.py=a"},
		},
		"a shared part may be the title's or the user names'": {
			[]string{"Lab_j_doe_attempt" + stamp + "_a.py", "d", "Lab_j_poe_attempt" + stamp + "_a.py", "p",
				"Lab_j_roe_attempt" + stamp + "_a.py", "r"},
			[]string{"Lab_j_doe a.py=d", "Lab_j_poe a.py=p", "Lab_j_roe a.py=r"},
		},
		"Blackboard in Dutch": {
			[]string{"Lab_1_a_b@x.nl_poging" + stamp + ".txt",
				"Naam: An B (a_b@x.nl)\r\n\r\nVeld:\r\n<p>a&nbsp;b</p>\r\n\r\nOpmerkingen:\r\nc\r\n",
				"Lab_1_c_d_poging" + stamp + "_a.py", "c"},
			[]string{"a_b@x.nl blackboard \"An B\" text-entry=a b\n", `c_d blackboard "" a.py=c`},
		},
		"a long receipt keeps its name's accents": {
			[]string{"Lab_z_attempt" + stamp + ".txt", "Name: Zoë (z)\n" + strings.Repeat("é", 600),
				"Lab_z_attempt" + stamp + "_a.py", "z"},
			[]string{`z blackboard "Zoë" a.py=z`},
		},
		"Brightspace's times": {
			[]string{"1-9 - A - B - Dec 31, 2025 1159 PM/a.py", "old", "1-9 - A - B - Jan 1, 2026 1201 AM/a.py", "old",
				"1-9 - A - B - Jan 1, 2026 100 AM/a.py", "new"},
			[]string{`1 brightspace "A - B" a.py=new`},
		},
		"a group on Gradescope": {
			[]string{"e/" + gradescopeIndex, index, "e/submission_1/a.py", "both", "e/submission_2/a.py", "own"},
			[]string{`007 gradescope "Ada" a.py=own`, `b@x gradescope "Bo" a.py=both`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, filepath.Join(folderOf(t, "class.zip", zipOf(t, c.entries...)), "class.zip"), c.want...)
			expect(t, folderOf(t, c.entries...), c.want...)
		})
	}
}

func TestBlackboardsArchiveNamesTheTitle(t *testing.T) {
	const stamp = "_2026-01-31-10-00-00"
	work := zipOf(t, "Lab_j_doe_attempt"+stamp+"_a.py", "d", "Lab_j_poe_attempt"+stamp+"_a.py", "p")
	for title, want := range map[string][]string{
		"Lab":   {`j_doe blackboard "" a.py=d`, `j_poe blackboard "" a.py=p`},
		"Lab_j": {`doe blackboard "" a.py=d`, `poe blackboard "" a.py=p`},
		"Quiz":  {"Lab_j_doe a.py=d", "Lab_j_poe a.py=p"},
	} {
		name := "gradebook_CS_1_" + title + stamp + " (1).zip"
		class := folderOf(t, name, work)
		expect(t, class, want...)
		expect(t, filepath.Join(class, name), want...)
	}
}

func TestPastedCode(t *testing.T) {
	const want = "if a < 1:\n  print(\"x\")\n"
	for _, page := range []string{
		"<h1>Life: Ada</h1>\n<div>\n  <p>if a &lt; 1:</p>\n<p>&nbsp; print(&ldquo;x&rdquo;)</p>\n</div>",
		"<p>if a &lt; 1:<br />\n&nbsp;&nbsp;print(\"x\")</p>",
		"<pre><code><b>if</b> a &lt; 1:\n  <b>print</b>(\"x\")</code></pre>",
	} {
		if got := keyboard.Replace(pageText(page)); got != want {
			t.Errorf("%q gave %q", page, got)
		}
	}
}

func TestKindsOfArchive(t *testing.T) {
	expect(t, "testdata", "locked refused", "lzma a.py=packed", "stored a.py=packed",
		"xz a.py=packed", "zstd a.py=packed")
	expect(t, "testdata/xz.tar.xz", "a a.py=packed")
}

func BenchmarkOpen(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		var entries []string
		for i := range n {
			entries = append(entries, fmt.Sprintf("doe_%d_%d_a.py", 1000+i, 900000+i), "")
		}
		class := folderOf(b, "hw1.zip", zipOf(b, entries...))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				c, err := Open(class)
				must(b, err)
				must(b, c.Close())
			}
		})
	}
}
