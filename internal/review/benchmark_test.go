package review

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// classOf serves a class in which every student already has marks and a comment.
func classOf(b *testing.B, size int) course {
	var file strings.Builder
	file.WriteString("id,name,style,score,comment,files\n")
	c := newCourse(b, "")
	for i := range size - len([]string{"ann", "bob"}) {
		c.write(fmt.Sprintf("class/%d/notes.md", i), strings.Repeat("A line of the description.\n", 100))
		fmt.Fprintf(&file, "%d,Student %d,1,4,Give your variables longer names.,\n", i, i)
	}
	c.write("marks.csv", file.String())
	return c.serve()
}

// BenchmarkClassSize gives, as 1000/100, how much longer a request takes with 1,000 students than with 100.
// The two classes take turns, and the medians are compared, so that the machine's load falls on both alike.
func BenchmarkClassSize(b *testing.B) {
	const students = 98
	classes := []course{classOf(b, 100), classOf(b, 1000)}
	request := func(c course, path, body string) {
		if status, text := c.ask(path, body); status != http.StatusOK {
			b.Fatal(text)
		}
	}
	measure := func(name string, do func(c course, id string, round int)) {
		turn := 0
		b.Run(name, func(b *testing.B) {
			times := make([][]time.Duration, len(classes))
			for ; b.Loop(); turn++ {
				for i, c := range classes {
					start := time.Now()
					do(c, strconv.Itoa(turn%students), turn/students)
					times[i] = append(times[i], time.Since(start))
				}
			}
			median := func(i int) float64 { return float64(slices.Sorted(slices.Values(times[i]))[len(times[i])/2]) }
			b.ReportMetric(median(1)/float64(time.Millisecond), "ms-with-1000")
			b.ReportMetric(median(1)/median(0), "1000/100")
		})
	}
	measure("open", func(c course, id string, _ int) {
		request(c, "student?id="+id, "")
		request(c, "file?path=notes.md&id="+id, "")
	})
	measure("save", func(c course, id string, round int) {
		request(c, "marks", changing(change{id, "style", strconv.Itoa(1 + round%2), strconv.Itoa(2 - round%2)}))
	})
}
