package observe_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/observe"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/stat"
)

func asked(t testing.TB, names ...string) []scenario.Stat {
	t.Helper()
	var stats []scenario.Stat
	for _, text := range names {
		text, label, _ := strings.Cut(text, "=")
		name, err := stat.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		stats = append(stats, scenario.Stat{Of: name, Label: label})
	}
	return stats
}

// valuesIn returns the values of the statistics, with "-" for one that is missing.
func valuesIn(text string, stats []scenario.Stat) string {
	var none *observe.Layout
	reading := none.Read(observe.NewText([]byte(text)), observe.Form{Rows: 20, Columns: 20, Stats: stats})
	var values []string
	for _, s := range stats {
		value, found := reading.Stats[s.Of]
		if !found {
			value = "-"
		}
		values = append(values, string(value))
	}
	return strings.Join(values, "/")
}

func TestTheLabsStatistics(t *testing.T) {
	stats := asked(t, "row 10=Number in Row 10 ---> ", "column 10=Number in Column 10 ---> ", "population=Number of living organisms ---> ")
	for want, texts := range map[string][]string{
		"8/5/88": {
			"Number in Row 10 ---> 8\n\nNumber in Column 10 ---> 5\n\nNumber of living organisms ---> 88",
			"Number in Row 10 --->8\nNumber in Column 10 ---8\nNumber in Column 10--5\nNumber of living organisms -> 88",
			"Total: 88\nCol 10: 5\nRow 10: 8",
			"In row 10 8\nIn column 10 5\nOn the board 88",
			"Board 5\nrow 10 has 8\ncolumn 10 has 5\nthe grid has 88\npress enter to exit",
			"Row 10: 8\nColumn 10: 5\nCount: 88\nEnd of board 5",
			"row 10: 8, column 10: 5, total: 88",
			"Row 10 = 8 Column 10 = 5 Total = 88",
			"row10=8 col10=5 alive=88",
			"aliveInRow10: 8 | aliveInCol10: 5 | totalAlive: 88",
			"There are 8 cells alive in row 10.\nThere are 5 cells alive in column 10.\nThere are 88 cells alive.",
			"8 in row 10, 5 in column 10 and 88 in total",
			"8 in row 10 5 in column 10 88 overall",
			"In row 10, there are 8 organisms. In column 10, there are 5. The board has 88 organisms.",
			"The 10th row has 8\nThe tenth column has 5\nThe entire board has 88",
			"Row ten: 8\nColumn #10: 5\nPopulation after 5 generations: 88",
			"Living in row 10:\n8\nLiving in column 10:\n\n5\nAll living:\n  88",
			"Row 10\tColumn 10\tTotal\n8\t5\t88",
			"Row 10\t8\nColumn 10\t5\nTotal\t88",
			"Row 9: 8\nColumn 9: 5\nAlive: 88",
			"Row 9: 3\nRow 10: 8\nRow 11: 7\nColumn 10: 5\nColumn 9: 1\nAlive: 88",
			"Row 10 (index 9): 8\nColumn 10 (index 9): 5\nAlive: 88 out of 400\nDead: 312",
			"Row: 8 Column: 5 Total: 88",
			"Row count: 8\nColumn count: 5\nCell count: 88",
			"Row: 10, count: 8\nColumn: 10, count: 5\nLiving cells: 88 (22%)\nTotal cells: 400",
			"Total in row 10: 8\nTotal in column 10: 5\nTotal on the 20x20 board: 88\nTotal time: 3 ms\nTotal generations: 5",
			"Generation 4: 72 alive\nGeneration 5: 88 alive\nrow[9] = 8\ncol[9] = 5\nInitial population: 100",
			"Generation: 5  Population: 88  Row 10: 8  Column 10: 5",
			"Alive in generation 5 is 88\nrow 10 - 8\ncolumn 10 - 5\nPress 1 to go on",
			"\x1b[1mRow 10:\x1b[0m 8.0\nCOLUMN 10: 05\nLIVE: 88/400",
			"Row 10 and column 10: 8 and 5\nPopulation: 88",
			`{"row10": 8, "col10": 5, "total": 88}`,
			"Living cells (row 10): 8\nLiving cells (column 10): 5\nLiving cells (board): 88",
			"Row 10: 8\nColumn 10: 5\nBoard: 88",
			"[8] alive in row 10\n[5] alive in column 10\n[88] alive in total",
			"(8) in row 10\n(5) in column 10\n(88) in total",
			"How many in row 10?\n8 organisms\nHow many in column 10?\n5 organisms\nHow many in total?\n88 organisms",
			"* = alive, . = dead\nRow 10: 8\nRow 10: 0 0 0 0 0 1 1 0 1 1 0 1 1 0 1 1 0 0 0 0\nColumn 10: 5\nTotal: 88",
			"Row 10: 8\nColumn 10: 5\nPopulation after the last change: 88",
			"Cells: 88\nRow 10: 8\nColumn 10: 5\nGame of Life, lab 12",
			"Total  Row 10:  8  (40%)\nTotal  Column 10:  5  (25%)\nTotal:  88  (22%)",
			"Alive, row 10: 8/20\nAlive, column 10: 5/20\nAlive, total: 88/400",
			"Living   Row 10: 8/20\nLiving   Column 10: 5/20\nLiving   Total: 88/400",
			"Row 10, alive: 8/20\nColumn 10 total: 5/20\nTotal: 88/400",
			"(1) Row 10: 8\n(2) Column 10: 5\n(3) Total: 88\nPopulation change: -12",
			"10th row is:-8\nColumn 10 -5\ntotal:- 88",
			"Alive in 10 row - 8\nAlive in the 10 column - 5\nAlive on field - 88",
			"Row 10 is marked with an arrow\nAlive: 88\nRow 10: 8\nColumn 10: 5",
			"Row 10 | Column 10 | Total\n[8] [5] [88]",
			"Row 10: 8\nColumn 10: 5\nNumber of X's: 88\nNumber of generations: 5",
			"Row 10\nNumber of X's: 8\nColumn 10\nAlive: 5\nAlive in all: 88",
			"Row 10: 8\nColumn 10: 5\nTotal: 88\nChange in population: -12\nOrganisms lost: 12\nTotal runtime 0.02s",
			"Alive in the 10th line is 8\nAlive in the 10th column is 5\nAlive in all rows and columns: 88",
			"Population size: 88\nBoard size: 400\nRow 10: 8\nColumn 10: 5",
			"Generation  Row10  Col10  Living\n    5         8      5      88",
			"Row 10 (9 in the array): 8\nColumn 10 (9 in the array) = 5\nLiving (of 400): 88",
			"Row (10): 8\nColumn (10): 5\nAlive (88)",
			"Life in row nr 10: 8\nLife in column nr. 10: 5\nAmount of life: 88",
			"Organisims in Rwo 10: 8\nOrganisims in Collumn 10: 5\nThe number of orgnisms is: 88",
			"Orgs in rw 10: 8\nOrgs in clmn 10: 5\nTot: 88",
			"1) How many are in row 10?\n   8\n2) How many are in column 10?\n   5\n3) How many are alive?\n   88",
			"Q1: How many in row 10?\nA1: 8\nQ2: How many in column 10?\nA2: 5\nQ3: How many on the board?\nA3: 88",
			"1. 8 in row 10\n2. 5 in column 10\n3. 88 in total",
			"Row 10:\n8.0\nColumn 10:\n(5)\nTotal:\n88.",
			"Row 10: 8 [6, 7, 9, 10, 12, 13, 15, 16]\nColumn 10: 5 (15 dead)\nTotal population: 88 (88 visible)",
			"Total | Row 10 | Column 10\n  88  |   8    |    5",
			"Total   Row 10   Column 10\n88      8        5",
			"          Alive   Dead\nRow 10      8      12\nCol 10      5      15\nTotal      88     312",
			"Where | Dead | Alive\nRow 10 | 12 | 8\nCol 10 | 15 | 5\nTotal | 312 | 88",
			"Count | Where\n------+----------\n    8 | row 10\n    5 | column 10\n   88 | whole board",
			"ROW 10\n  living: 8\nCOLUMN 10\n  living: 5\nWHOLE BOARD\n  living: 88",
			"row 10 / column 10 / total: 8 / 5 / 88",
			"Row 10: 8/20\nColumn 10: 5 / 20\nTotal: 88/400",
			"Living cells: 88\nLiving cells in line 10 : 8\nLiving cells in colomn 10 : 5",
			"Horizontal line 10: 8\nVertical line 10: 5\nTotal: 88",
			"read line 9: 3\nRow 10: 8\nColumn 10: 5\nTotal: 88\nlines: 100",
			"Row 10 and column 10 have 8 and 5 living cells\nEverything: 88",
			"r10: 8  c10: 5  total: 88\nr=3 c=4",
			"Row 10:\n  alive: 8\n  dead: 12\nColumn 10:\n  alive: 5\nBoard:\n  alive: 88",
			"Row 10:\n8\nColumn 10:\n5\n  Total: 88",
			"88 of 400 are alive\n8 of the 20 cells in row 10 are alive\n5 out of a possible 20 in column 10",
			"Row 10: 8\nColumn 10: 5\nThe population went from 100 to 88",
			"Alive in row 10: 8\nDead in row 10: 12\nColumn 10 alive: 5\nColumn 10 empty: 15\nAlive: 88",
			"Row 10: 8\nColumn 10: 5\nTotal number of living cells after generation 5: 88\nTotal dead cells: 312",
		},
		"3/-/-":  {"Row 10: 8\nRow 10: 3"},
		"-/-/-":  {"Number in Row 10\nNumber in Column 10\nNumber of living organisms", "Row 11: 8\nColumn 11: 5", "Rows: 20\nColumns: 20\nGeneration 5", "Row 10: 0 1 0 1", "Dead in row 10: 8"},
		"-/-/-1": {"Total: -1"},
	} {
		for _, text := range texts {
			if got := valuesIn(text, stats); got != want {
				t.Errorf("%q gives %s, want %s", text, got, want)
			}
		}
	}
}

func TestOtherStatistics(t *testing.T) {
	for _, c := range []struct {
		text  string
		stats []string
		want  string
	}{
		{"Alive: 1,234 (22.5%)", []string{"population", "percent"}, "1234/22.5"},
		{"Percent alive: 22.50", []string{"population", "percent"}, "-/22.5"},
		{"22% of the cells are alive, 78% dead", []string{"percent"}, "22"},
		{"12 born, 7 died, 3 groups", []string{"births", "deaths", "groups"}, "12/7/3"},
		{"Width 4 height 3 after 30 generations", []string{"width", "height", "generation"}, "4/3/30"},
		{"It is a spaceship of period 4\nshift: (1, -1)", []string{"kind", "period", "shift"}, "spaceship/4/1, -1"},
		{"Not a still life. Oscillator, period 2, settles at generation 7", []string{"kind", "period", "settles"}, "oscillator/2/7"},
		{"Shift:-1, -2", []string{"shift"}, "-1, -2"},
		{"Kind: none\nPeriod: none", []string{"kind", "period"}, "none/none"},
		{"Row 9: 4", []string{"row 9", "row 10"}, "4/-"},
		{"Fila 10: 8\nvivas : 88", []string{"row 10=Fila 10: ", "population=Vivas: "}, "8/88"},
		{"Alive: 88\nRow 10 alive: 8", []string{"population=Alive: ", "row 10"}, "88/8"},
		{"Starting cells: 7", []string{"population=Starting cells: "}, "7"},
		{"Dead: 7\nBorn: 2", []string{"deaths=Dead: ", "births=Born: "}, "7/2"},
		{"No living cells", []string{"population"}, "0"},
		{"# 88", []string{"population=# "}, "88"},
	} {
		if got := valuesIn(c.text, asked(t, c.stats...)); got != c.want {
			t.Errorf("%q gives %s, want %s", c.text, got, c.want)
		}
	}
}

func TestAPatternComesBeforeWords(t *testing.T) {
	stats := asked(t, "population")
	stats[0].Pattern = regexp.MustCompile(`(\d+)\s+lebende`)
	for text, want := range map[string]string{"70 lebende\n88 lebende\nTotal: 3": "88", "88\nlebende": "88", "Total: 3": "3"} {
		if got := valuesIn(text, stats); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
