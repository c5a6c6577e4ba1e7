package marks

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/lifecheck/lifecheck/internal/result"
)

// The slow twin of a ledger is to set, parse and apply the whole file at each change.
func TestLedgerAgreesWithTheWholeFile(t *testing.T) {
	t.Parallel()
	ids := []string{"007", "ann", "bob", "zoë"}
	r := &result.Result{Scenarios: []result.Scenario{{File: "lab.yaml"}}}
	r.Scenarios[0].Rubric = []result.RubricItem{{Name: "style", Points: 2}}
	for _, id := range ids {
		r.Submissions = append(r.Submissions,
			result.Submission{ID: id, Name: id, Scenario: "lab.yaml", Score: new(5.0), MaxScore: 8, Files: "f1"})
	}
	files := []string{
		"id\n",
		"id,style,score,same as,comment\nbob,1\n\n7,,,bob,\"two\nlines\"\ngone,,,bob\nleft,1,3\n",
		"\uFEFFsep=;\r\nid;style;score;comment;mine\r\nann;1,5;;;x\r\nbob;;;;y\r\n",
	}
	texts := map[Column][]string{
		"style": {"", "1.5", "3"}, Score: {"", "4"}, SameAs: {"", "ann", "bob"}, Comment: {"", "=é", "a,\n\"b\""},
	}
	rapid.Check(t, func(t *rapid.T) {
		data := []byte(rapid.SampledFrom(files).Draw(t, "file"))
		ledger, err := NewLedger(r, "marks.csv", data)
		if err != nil {
			t.Fatal(err)
		}
		for range 8 {
			column := rapid.SampledFrom([]Column{"style", Score, SameAs, Comment}).Draw(t, "column")
			id := rapid.SampledFrom(ledger.IDs()).Draw(t, "id")
			changes := map[string]Cells{id: {column: rapid.SampledFrom(texts[column]).Draw(t, "text")}}
			changed, want, wantErr := setWhole(r, data, changes)
			if err := ledger.Set(changes); (err == nil) != (wantErr == nil) {
				t.Fatalf("the error is %v, want %v", err, wantErr)
			}
			if wantErr == nil {
				data = changed
				if diff := cmp.Diff(want.Submissions, ledger.Marked(ledger.IDs()...).Submissions); diff != "" {
					t.Fatal(diff)
				}
			}
			if got := ledger.AppendText(nil); string(got) != string(data) {
				t.Fatalf("the text is %q, want %q", got, data)
			}
		}
	})
}

func setWhole(r *result.Result, data []byte, changes map[string]Cells) ([]byte, *result.Result, error) {
	f, err := Parse("marks.csv", data)
	if err == nil {
		data, err = f.Set(r, changes)
	}
	if err == nil {
		f, err = Parse("marks.csv", data)
	}
	if err != nil {
		return nil, nil, err
	}
	marked, err := Apply(r, f)
	return data, marked, err
}
